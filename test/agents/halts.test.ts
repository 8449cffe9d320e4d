// Settings with which the real agent exits before its first request, which a recorded case cannot express.
import { expect, test } from 'vitest';
import { trace } from '../../src/agents/trace.js';
import { openMachine } from '../../src/workspace/open.js';
import { materialize } from '../support/cases.js';

test.each([
  ['gemini', { 'repo/.gemini/settings.json': '{"a": 1,}' }, 'trailing comma'],
  ['gemini', { 'repo/.gemini/settings.json': '\ufeff{}' }, 'byte order mark'],
  ['gemini', { 'repo/.gemini/settings.json': '' }, 'empty'],
  ['gemini', { 'repo/GEMINI.md': { symlink: 'GEMINI.md' } }, 'loop of links'],
  ['gemini', { 'repo/.gemini/settings.json': '{"context": {"includeDirectories": ["gone"]}}' }, 'does not exist'],
  ['codex', { 'home/.codex/config.toml': 'model_instructions_file = "a.md"' }, 'names no file'],
  [
    'codex',
    { 'home/.codex/config.toml': 'model_instructions_file = "a.md"', 'home/.codex/a.md': ' ' },
    'an empty file',
  ],
] as const)('%s does not start with %j', (agent, files, cause) => {
  const { home, cwd: startFolder } = materialize({ files, git: ['repo'], cwd: 'repo' });
  const workspace = openMachine(startFolder, { home, env: {} });
  expect(trace(agent, { workspace, startFolder }).halt?.message).toContain(cause);
});
