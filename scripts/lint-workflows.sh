#!/usr/bin/env bash
# Lints .github/workflows, and action.yml where they use it.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$(scripts/conda-tool.sh actionlint shellcheck)
PATH="$PATH:$tools" actionlint
