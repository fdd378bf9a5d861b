{ "name": "${x}" }
