import { expect, test } from 'vitest';
import { placesOf } from '../support/findings.js';

const json = JSON.stringify;
const HOOK = { name: 'a', trigger: 'PreToolUse', action: { type: 'command', command: 'true' } };

test.each([
  ['kiro', '.kiro/agents/a.json', '{"name":', 1],
  ['kiro', '.kiro/agents/a.json', json({ name: 'a' }), 0],
  ['kiro', '.kiro/hooks/a.json', '{"version":', 1],
  ['kiro', '.kiro/hooks/a.json', json({ version: 1, hooks: [HOOK] }), 1],
  ['kiro', '.kiro/hooks/a.json', json({ version: 'v1', hooks: { PreToolUse: [] } }), 1],
  ['kiro', '.kiro/hooks/a.json', json({ version: 'v1', hooks: [HOOK, { name: 'b' }] }), 1],
  ['kiro', '.kiro/hooks/a.json', json({ version: 'v1', hooks: [HOOK] }), 0],
  ['kiro', '.kiro/hooks/a.kiro.hook', json({ when: { type: 'preToolUse' } }), 1],
  ['kiro', '.kiro/hooks/a.kiro.hook', json({ when: { type: 'fileEdited' } }), 0],
  ['cursor', '.cursor/hooks.json', '{"version":', 1],
  ['cursor', '.cursor/hooks.json', json({ version: 1, hooks: {} }), 0],
] as const)('bad-settings for %s in %s with %s', (agent, path, text, count) => {
  const tree = { 'AGENTS.md': 'Be brief.\n', 'web/AGENTS.md': 'Use hooks.\n', [path]: text };
  expect(placesOf('bad-settings', tree, [agent])).toEqual(Array(count).fill(`${path}:1`));
});

test("an inclusion mode works only in Kiro's steering folder", () => {
  const text = '---\ninclusion: manual\n---\nBe brief.\n';
  const tree = { 'AGENTS.md': text, '.kiro/steering/AGENTS.md': text };
  expect(placesOf('bad-front-matter', tree, ['kiro'])).toEqual(['AGENTS.md:2']);
});

test('Kiro never loads a text file in its steering folder, unless steering inlines it', () => {
  const tree = { '.kiro/steering/a.txt': 'Be brief.\n', '.kiro/steering/b.txt': 'Use tabs.\n' };
  const inlining = { '.kiro/steering/c.md': '#[[file:.kiro/steering/b.txt]]\n' };
  expect(placesOf('unreachable', { ...tree, ...inlining }, ['kiro'])).toEqual(['.kiro/steering/a.txt:1']);
});
