import { expect, test } from 'vitest';
import { placesOf, reportsOf } from '../support/findings.js';
import { json, testPlaces } from './support.js';

const HANDLER = { type: 'command', command: 'echo' };

const GROUPS = [{ hooks: [HANDLER] }];

const SERVERS = { docs: { command: 'docs-server' } };

test.for([
  ['claude', '.claude/settings.json', { hooks: { Stop: [HANDLER] } }, 'no "hooks" list'],
  ['claude', '.claude/settings.json', { hooks: { sessionStart: GROUPS } }, 'no event "sessionStart"'],
  ['claude', '.claude/settings.json', { PreToolUse: GROUPS }, 'drops this whole file'],
  ['claude', '.claude/settings.json', { Stop: GROUPS }, 'ignores "Stop" here'],
  ['claude', '.claude/settings.json', { mcpServers: SERVERS }, 'starts no server'],
  ['claude', '.claude/mcp.json', { mcpServers: SERVERS }, 'does not read this file'],
  ['claude', '.mcp.json', { servers: SERVERS }, 'ignores "servers"'],
  ['claude', '.mcp.json', '{ "mcpServers": {}, }', 'trailing comma'],
  ['codex', '.codex/hooks.json', { version: 1, hooks: { Stop: GROUPS } }, 'unknown key "version"'],
  ['copilot', '.github/hooks/a.json', { version: 1, hooks: [HANDLER] }, 'runs no hook'],
  ['gemini', '.gemini/settings.json', { hooks: { PreToolUse: GROUPS } }, 'no event "PreToolUse"'],
  ['gemini', '.gemini/settings.json', { 'context.fileName': ['AGENTS.md'] }, 'a key with a dot'],
])('%s passes over part of %s: %o', ([agent, path, value, cause]) => {
  const tree = { [path]: typeof value === 'string' ? value : JSON.stringify(value) };
  expect(reportsOf('bad-settings', tree, [agent])).toMatchObject([
    { file: path, message: expect.stringContaining(cause) },
  ]);
});

test('an event that a later release may have, and the hooks of a plugin, are left alone', () => {
  const hooks = JSON.stringify({ hooks: { AfterLunch: GROUPS } });
  const tree = {
    '.claude/settings.json': hooks,
    '.claude/hooks/hooks.json': hooks,
    '.claude-plugin/plugin.json': '{}',
  };
  expect(placesOf('bad-settings', tree)).toEqual([]);
});

test('a list of servers is checked without putting its agent on the team', () => {
  const tree = { 'AGENTS.md': 'Keep functions small.\n', '.gemini/mcp.json': JSON.stringify({ mcpServers: SERVERS }) };
  expect(placesOf('bad-settings', tree)).toEqual(['.gemini/mcp.json:1']);
  expect(placesOf('unreachable', tree)).toEqual([]);
});

test('secrets are found in settings too', () => {
  const env = { DATABASE_URL: `postgres://app:${'q7Lw9'.repeat(2)}Zx4v@db.shop.internal/orders` };
  expect(placesOf('secret', { '.cursor/mcp.json': JSON.stringify({ mcpServers: { db: { env } } }) })).toEqual([
    '.cursor/mcp.json:1',
  ]);
});

testPlaces('bad-settings', [
  ['test data', 'opencode', { 'test/cases/opencode.json': '[]' }, []],
  ['a trailing comma', 'claude', { '.claude/settings.json': '{\n"model": "a",\n}' }, ['.claude/settings.json:2']],
  [
    'a deny rule that stops nothing',
    'claude',
    { '.claude/settings.json': json({ permissions: { deny: ['Write(gen/**)'] } }) },
    ['.claude/settings.json:4'],
  ],
  [
    'a key under a table',
    'codex',
    { '.codex/config.toml': '[tui]\nproject_doc_max_bytes = 1\n' },
    ['.codex/config.toml:2'],
  ],
  [
    'an old key',
    'gemini',
    { '.gemini/settings.json': json({ contextFileName: 'AGENTS.md' }) },
    ['.gemini/settings.json:2'],
  ],
  [
    'a listed file that is gone',
    'opencode',
    { 'opencode.json': json({ instructions: ['gone.md'] }) },
    ['opencode.json:3'],
  ],
]);
