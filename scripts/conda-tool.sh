#!/usr/bin/env bash
# Prints the folder that holds a program: the one on the PATH, or else conda-forge's, installed into .cache/.
#
#   conda-tool.sh PROGRAM [FURTHER PACKAGE]...
set -euo pipefail
tools="$(cd "$(dirname "$0")/.." && pwd)/.cache/$1"
if ! PATH="$PATH:$tools/bin" command -v "$1" > /dev/null; then
  if ! command -v micromamba > /dev/null; then
    echo "Install $1, or micromamba to have it fetched from conda-forge." >&2
    exit 2
  fi
  micromamba create --quiet --yes --prefix "$tools" --channel conda-forge "$@" >&2
fi
dirname "$(PATH="$PATH:$tools/bin" command -v "$1")"
