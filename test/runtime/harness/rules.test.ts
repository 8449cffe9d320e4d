import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { createAgentsSession as imported } from '../../../dist/harness.js';
import { repository, writeTree } from '../../support/tree.js';

// The bundles, since the parser is a file beside them.
const { createAgentsSession } = createRequire(import.meta.url)('../../../dist/harness.cjs');
const pathsIn = (text: string) => [...text.matchAll(/\(from (.+)\)/g)].map((match) => match[1]);
const TREE = {
  'a/AGENTS.md': 'a\n',
  '.claude/rules/ts.md': '---\r\npaths: ["**/*.ts"]\r\n---\r\nOne.\r\nTwo.\r\n',
  '.cursor/rules/ts.mdc': '---\nglobs: **/*.ts\n---\nOne.\nTwo.\n',
  '.cursor/rules/own.mdc': '---\nglobs: **/*.ts\n---\n<!-- agentbrief-only cursor -->\nMine.\n',
  'a/.kiro/steering/sql.md': '---\ninclusion: fileMatch\nfileMatchPattern: "*.sql"\n---\nSQL.\n',
};

test('scoped rules come only with the option, once, and again after a compaction or an edit', () => {
  const cwd = repository(TREE);
  expect(pathsIn(createAgentsSession({ cwd }).afterRead('a/x.ts'))).toEqual(['a/AGENTS.md']);
  const session = createAgentsSession({ cwd, scopedRules: true });
  expect(session.afterRead('x.sql') + session.afterRead('node_modules/x.ts')).toBe('');
  expect(session.afterRead('x.ts')).toBe('\n\n# Project context (from .claude/rules/ts.md)\n\nOne.\nTwo.\n');
  expect(pathsIn(session.afterRead('a/x.ts') + session.afterRead('a/x.sql'))).toEqual([
    'a/AGENTS.md',
    'a/.kiro/steering/sql.md',
  ]);
  expect(pathsIn(session.afterCompact())).toHaveLength(3);
  expect(session.reload()).toBe(false);
  writeTree(cwd, { 'a/.kiro/steering/sql.md': TREE['a/.kiro/steering/sql.md'].replace('SQL', 'New') });
  expect(session.reload()).toBe(true);
  expect(session.afterRead('a/y.sql')).toContain('New.');
});

test('a cut names the line of the rule’s file', () => {
  const session = imported({ cwd: repository(TREE), scopedRules: true, maxBytes: 6 });
  expect(session.afterRead('x.ts')).toContain('from line 5 on');
});
