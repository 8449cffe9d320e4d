import { expect, test } from 'vitest';
import { linkTypeOf } from '../../../src/edit/writer/swap.js';
import { temporaryFolder, writeTree } from '../../support/tree.js';

test('a link is of the type of its target, even of one that the same write creates', () => {
  const root = writeTree(temporaryFolder(), { 'old/SKILL.md': '', 'AGENTS.md': '' });
  const planned = [`${root}/new/a/SKILL.md`, `${root}/NEW.md`];
  const types = ['../old', '../new', '../AGENTS.md', '../NEW.md'].map((target) =>
    linkTypeOf(`${root}/in/link`, target, planned),
  );
  expect(types).toEqual(['dir', 'dir', 'file', 'file']);
});
