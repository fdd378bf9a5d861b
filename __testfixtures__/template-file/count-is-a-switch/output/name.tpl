name: ${name}
