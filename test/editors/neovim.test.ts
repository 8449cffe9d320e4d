import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../support/cli.js';
import { commitAll, git, repository, temporaryFolder, writeTree } from '../support/tree.js';

const CONFIG = /^```lua\n(.*?)^```/ms.exec(readFileSync('docs/editors.md', 'utf8'))[1];
const SESSION = `
local function stale() return vim.tbl_filter(function(it) return it.code == 'stale-path' end, vim.diagnostic.get(0)) end
local function await(count) assert(vim.wait(60000, function() return #stale() == count end), 'no diagnostics') end
vim.cmd('filetype on')
vim.cmd.edit('AGENTS.md')
await(1)
local first = stale()[1]
local seen = { marked = vim.api.nvim_buf_get_text(0, first.lnum, first.col, first.end_lnum, first.end_col, {})[1] }
vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
local _, hover = next(vim.lsp.buf_request_sync(0, 'textDocument/hover', vim.lsp.util.make_position_params(0, 'utf-16'), 60000))
seen.hover = hover.result.contents.value
vim.lsp.buf.code_action({ filter = function(action) return action.isPreferred end, apply = true })
await(0)
vim.cmd('silent write')
io.stdout:write(vim.json.encode(seen))
`;

test("Neovim, set up as the docs say, shows a finding and a hover, and applies the finding's fix", () => {
  const root = repository({
    'AGENTS.md': '# Rules\r\n\r\n- 🙂 Start at `src/old.ts`.\r\n',
    'src/old.ts': 'export const a = 1;\n',
  });
  commitAll(root);
  git(root, 'mv', 'src/old.ts', 'src/new.ts');
  commitAll(root);
  const home = writeTree(temporaryFolder(), {
    'session.lua': CONFIG + SESSION,
    agentbrief: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
  });
  chmodSync(`${home}/agentbrief`, 0o755);
  const env = { HOME: home, PATH: home + delimiter + process.env.PATH };
  const { stdout, stderr, status, error } = spawnSync('nvim', ['--clean', '--headless', '-l', `${home}/session.lua`], {
    cwd: root,
    env,
    encoding: 'utf8',
  });
  expect(status, stderr ?? error.message).toBe(0);
  expect(JSON.parse(stdout)).toEqual({ marked: 'src/old.ts', hover: expect.stringMatching(/✓ codex +at start/) });
  expect(readFileSync(`${root}/AGENTS.md`, 'utf8')).toBe('# Rules\r\n\r\n- 🙂 Start at `src/new.ts`.\r\n');
});
