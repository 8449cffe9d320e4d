import { expect, test } from 'vitest';
import { compareDeliveries } from '../../src/agents/delivery-changes.js';
import type { AgentId } from '../../src/agents/ids.js';
import { Draft } from '../../src/edit/draft.js';
import { openRepository } from '../../src/workspace/open.js';
import { repository, type Tree } from '../support/tree.js';

const ROOT = { 'AGENTS.md': 'One.\nTwo.\n', 'pkg/a.ts': '' };
const SCOPED = '---\npaths: ["**/*.ts"]\n---\nTwo.\n';

test.each<[string, AgentId, Tree, Record<string, string | null>, string[]]>([
  ['a new line', 'codex', {}, { 'AGENTS.md': 'One.\nTwo.\nThree.\n' }, ['gained AGENTS.md start Three. from .']],
  ['other line ends', 'codex', {}, { 'AGENTS.md': 'One.\r\n\r\nTwo.' }, []],
  [
    'a file that hides another',
    'claude',
    {},
    { 'CLAUDE.md': 'Mine.\n' },
    ['lost AGENTS.md start One.Two. from .', 'gained CLAUDE.md start Mine. from .'],
  ],
  ['a new name', 'claude', {}, { 'AGENTS.md': null, 'CLAUDE.md': 'One.\nTwo.\n' }, []],
  ['a stub', 'copilot', {}, { 'CLAUDE.md': '@AGENTS.md\n' }, ['doubled AGENTS.md start One.Two. from .']],
  [
    'the end of a stub',
    'copilot',
    { 'CLAUDE.md': '@AGENTS.md\n' },
    { 'CLAUDE.md': null },
    ['undoubled AGENTS.md start One.Two. from .'],
  ],
  [
    'a move into a folder, for an agent that reads on',
    'claude',
    {},
    { 'AGENTS.md': 'One.\n', 'pkg/AGENTS.md': 'Two.\n' },
    ['retimed pkg/AGENTS.md read Two. from .'],
  ],
  [
    'a move into a folder, for one that does not',
    'codex',
    {},
    { 'AGENTS.md': 'One.\n', 'pkg/AGENTS.md': 'Two.\n' },
    ['lost AGENTS.md start Two. from .'],
  ],
  [
    'a move into a scoped rule',
    'claude',
    {},
    { 'AGENTS.md': 'One.\n', '.claude/rules/ts.md': SCOPED },
    ['retimed .claude/rules/ts.md read Two. from .'],
  ],
])('%s', (_name, agent, tree, texts, expected) => {
  const draft = new Draft(openRepository(repository({ ...ROOT, ...tree })));
  for (const [path, text] of Object.entries(texts)) {
    draft.set(path, text === null ? { kind: 'absent' } : { kind: 'file', bytes: Buffer.from(text) });
  }
  const changes = compareDeliveries(draft.base, draft.workspace, agent).changes.map(
    ({ kind, path, timing, lines, startFolders }) =>
      `${kind} ${path} ${timing} ${lines.join('')} from ${startFolders.map((folder) => folder || '.')}`,
  );
  expect(changes).toEqual(expected);
});
