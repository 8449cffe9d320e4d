import { describe, expect, test } from 'vitest';
import { alwaysRule, copilotRule, cursorRule, skill } from '../features/bridge/support.js';
import { runCli } from '../support/cli.js';
import { repository } from '../support/tree.js';
import { runAgent } from './support.js';

const AGENTS = ['claude', 'copilot', 'gemini'] as const;
const SOURCES = {
  'AGENTS.md': 'Keep to MARK-ROOT.\n',
  'pkg/AGENTS.md': 'Keep to MARK-PKG.\n',
  'pkg/deep/AGENTS.md': 'Keep to MARK-DEEP.\n',
  'pkg/deep/src/a.txt': 'a\n',
};

describe.each([
  ['a hand-written CLAUDE.md', { 'CLAUDE.md': 'Keep to OWN-claude.\n' }, []],
  [
    'imports, stubs and settings as the usual advice has them',
    {
      'CLAUDE.md': '@AGENTS.md\n\nKeep to OWN-claude.\n',
      'pkg/CLAUDE.md': '@AGENTS.md\n\nAnd to the rest.\n',
      'pkg/deep/CLAUDE.md': '@AGENTS.md\n',
      'GEMINI.md': 'Keep to OWN-gemini.\n',
      '.gemini/settings.json': '{ "context": { "fileName": ["AGENTS.md"] } }\n',
    },
    [],
  ],
  ['a hand-written CLAUDE.md and no links', { 'CLAUDE.md': 'Keep to OWN-claude.\n' }, ['--no-links']],
])('after bridge, with %s', (_name, files, flags) => {
  test.each(AGENTS.flatMap((agent) => ['.', 'pkg/deep'].map((start) => [agent, start] as const)))(
    '%s gets each file once when started in %s',
    async (agent, start) => {
      const root = repository({ ...SOURCES, ...files });
      expect(runCli(root, ['bridge', '--agent', AGENTS.join(), '--write', ...flags]).status).toBe(0);
      const { after } = await runAgent(agent, `${root}/${start}`, [{ read: `${root}/pkg/deep/src/a.txt` }]);
      const sent = after[0] ?? '';
      expect(sent.match(/MARK-[A-Z]+/g)?.sort()).toEqual(['MARK-DEEP', 'MARK-PKG', 'MARK-ROOT']);
      const own = new RegExp(`OWN-${agent}`, 'g');
      expect(sent.match(own)).toEqual(JSON.stringify(files).match(own));
    },
  );
});

const SHARED = {
  'AGENTS.md': 'Keep to MARK-ROOT.\n',
  '.cursor/rules/always.mdc': alwaysRule('Keep to MARK-ALWAYS.\n'),
  '.cursor/rules/top.mdc': cursorRule('*.txt', 'Keep to MARK-TOP.\n'),
  '.github/instructions/api.instructions.md': copilotRule('api/**', 'Keep to MARK-API.\n'),
  '.claude/skills/zebra-ship/SKILL.md': skill('zebra-ship'),
  'api/a.txt': 'a\n',
  'b.txt': 'b\n',
};

describe.each([
  ['links', []],
  ['copies', ['--no-links']],
])('after bridge has shared rules and skills, with %s', (_name, flags) => {
  const TEAM = ['codex', 'claude', 'copilot', 'gemini', 'opencode'] as const;

  test.each(TEAM)('%s gets each once', async (agent) => {
    const root = repository(SHARED);
    expect(runCli(root, ['bridge', '--agent', `${TEAM},cursor`, '--write', ...flags]).status).toBe(0);
    const hasRules = agent === 'claude' || agent === 'copilot';
    const reads = ['api/a.txt', 'b.txt'].map((path) => ({ read: `${root}/${path}` }));
    const { start, after } = await runAgent(agent, root, hasRules ? reads : []);
    const marksIn = (sent = '') => sent.match(/MARK-[A-Z]+/g)?.sort();
    expect(marksIn(start)).toEqual(['MARK-ALWAYS', 'MARK-ROOT']);
    expect(start.match(/(?:- |<name>)zebra-ship/g)).toHaveLength(1);
    if (!hasRules) return;
    // Copilot tries a pattern on a file's name too, which the preview says.
    const early = agent === 'copilot' ? ['MARK-TOP'] : [];
    expect(marksIn(after[0])).toEqual(['MARK-ALWAYS', 'MARK-API', 'MARK-ROOT', ...early]);
    expect(marksIn(after[1])).toEqual(['MARK-ALWAYS', 'MARK-API', 'MARK-ROOT', 'MARK-TOP']);
    if (agent === 'claude') expect(after[1]).not.toContain('agentbrief: copy');
  });
});
