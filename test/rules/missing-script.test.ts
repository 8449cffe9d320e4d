import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reportsOf } from '../support/findings.js';
import { git, repository } from '../support/tree.js';

const BASE = { 'CLAUDE.md': 'Keep functions small.\n', 'tools/there.sh': 'echo\n', '.gitignore': 'bin/\n' };
const hook = (command: string) => ({
  ...BASE,
  '.claude/settings.json': JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } }, null, 1),
});
const server = (entry: object) => ({ ...BASE, '.mcp.json': JSON.stringify({ mcpServers: { docs: entry } }, null, 1) });
const messagesOf = (tree, agents?) => reportsOf('missing-script', tree, agents).map(({ message }) => message);

test.for([
  'bash tools/gone.sh',
  'node "$CLAUDE_PROJECT_DIR"/tools/gone.js || exit 2',
  'uv run $CLAUDE_PROJECT_DIR/tools/gone.py --chat',
  'cd "$(git rev-parse --show-toplevel)" && ./tools/gone.sh',
  'cd tools && A=1 python3 -u gone.py',
  'cat | npx -y tsx tools/gone.ts',
])('a hook cannot start: %s', (command) => {
  expect(messagesOf(hook(command))).toEqual([expect.stringMatching(/there is no tools\/gone\./)]);
});

test.for([
  'bash tools/there.sh tools/output.sh',
  '[ -f tools/gone.sh ] && bash tools/gone.sh',
  'bash tools/gone.sh || true',
  'bin/built --check',
  'node node_modules/x/cli.js',
  'node dist/hook.js',
  'python3 ~/hooks/gone.py',
  'bash "$HOME/gone.sh"',
  'cd "$OTHER" && bash gone.sh',
  'node -e "require(`./gone.js`)"',
  'npx @scope/tool src/gone.ts',
  '/usr/bin/say done',
  'echo tools/gone.sh',
])('nothing is certain about: %s', (command) => {
  expect(messagesOf(hook(command))).toEqual([]);
});

test.runIf(process.platform !== 'win32')('the execute bit is the one in git, or on disk for an untracked file', () => {
  const root = repository(hook('"$CLAUDE_PROJECT_DIR"/tools/there.sh'));
  const lacking = ['this hook cannot start: tools/there.sh lacks the execute bit'];
  git(root, 'rm', '--cached', '--quiet', '--ignore-unmatch', '-f', 'tools/there.sh');
  expect(messagesOf(root)).toEqual(lacking);
  chmodSync(`${root}/tools/there.sh`, 0o755);
  expect(messagesOf(root)).toEqual([]);
  git(root, 'add', '--chmod=-x', 'tools/there.sh');
  expect(messagesOf(root)).toEqual(lacking);
});

test('a server is reported at its path, with the place that the file has now', () => {
  const tree = { ...server({ command: 'node', args: ['src/serve.js'] }), 'src/mcp/serve.js': '' };
  expect(reportsOf('missing-script', tree, ['claude', 'copilot'])).toMatchObject([
    {
      file: '.mcp.json',
      line: 6,
      severity: 'error',
      help: 'did you mean src/mcp/serve.js?',
      agents: ['claude', 'copilot'],
    },
  ]);
});

test.for([
  { command: 'node', args: ['gone.js'], disabled: true },
  { command: 'sh', args: ['there.sh'], cwd: 'tools' },
  { command: 'uv', args: ['--directory', '/elsewhere', 'run', 'gone.py'] },
  { command: 'docker', args: ['run', 'image', 'node', 'gone.js'] },
  { url: 'https://example.com/gone.js' },
])('a server is fine: %o', (entry) => {
  expect(messagesOf(server(entry))).toEqual([]);
});

test.for([
  ['codex', '.codex/config.toml', '[mcp_servers.docs]\ncommand = "node"\nargs = ["gone.js"]\n'],
  ['opencode', 'opencode.jsonc', '{ "mcp": { "docs": { "type": "local", "command": ["bun", "run", "gone.js"] } } }'],
  ['copilot', '.github/hooks/a.json', '{ "hooks": { "sessionStart": [{ "bash": "./gone.js" }] } }'],
  ['kiro', '.kiro/hooks/a.json', '{ "hooks": [{ "action": { "command": "node gone.js" } }] }'],
  ['gemini', '.gemini/settings.json', '{ "mcpServers": { "docs": { "command": "node", "args": ["gone.js"] } } }'],
])('%s has its own shape', ([agent, path, text]) => {
  expect(messagesOf({ [path]: text }, [agent])).toEqual([expect.stringContaining('there is no gone.js')]);
});
