#!/usr/bin/env bash
# Lints .github/workflows, and action.yml where they use it, with the actionlint on the PATH or conda-forge's.
set -euo pipefail
cd "$(dirname "$0")/.."

tools="$PWD/.cache/actionlint"
PATH="$PATH:$tools/bin"
if ! command -v actionlint > /dev/null; then
  if ! command -v micromamba > /dev/null; then
    echo "Install actionlint, or micromamba to have it fetched from conda-forge." >&2
    exit 2
  fi
  micromamba create --quiet --yes --prefix "$tools" --channel conda-forge actionlint shellcheck
fi
actionlint
