#!/usr/bin/env bash
# Tests the built editor server in a real editor: "neovim", or "vscode", which runs code-server under Chromium.
set -euo pipefail
cd "$(dirname "$0")/.."
case "${1:-}" in
  neovim) tools=$(scripts/conda-tool.sh nvim) ;;
  vscode) tools=$(scripts/conda-tool.sh code-server) && npm run vsix ;;
  *) echo "usage: $0 neovim|vscode" >&2 && exit 2 ;;
esac
# code-server needs the Node that lies beside it, and the tests need ours.
node=$(command -v node)
PATH="$tools:$PATH" exec "$node" node_modules/vitest/vitest.mjs run --project editors "$1"
