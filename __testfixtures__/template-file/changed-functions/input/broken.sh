#!/bin/sh
echo ${HOME:-/root}
