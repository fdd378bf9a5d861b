#!/bin/sh
hostnamectl set-hostname ${hostname}
serve --port ${tls == "true" ? 443 : 80}
