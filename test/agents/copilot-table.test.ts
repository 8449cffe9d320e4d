// The rows that Copilot CLI 1.0.102 sent. They hold no marker, so a recorded case cannot express them.
import { expect, test } from 'vitest';
import { trace } from '../../src/agents/trace.js';
import { openRepository } from '../../src/workspace/open.js';
import { repository } from '../support/tree.js';

const NAME = '.github/instructions/a.instructions.md';

test.each([
  ['applyTo: a/**,b/**', `| a/**, b/** | '${NAME}' |  |`],
  ['applyTo: "a|b"\ndescription: |\n  one\n  two', `| a\\|b | '${NAME}' | one two |`],
  ['applyTo: ["a","b"]\ndescription: a: b', `| ["a","b"] | '${NAME}' |  |`],
])('a scoped file of the start folder with %j', (frontMatter, row) => {
  const root = repository({ [`pkg/${NAME}`]: `---\n${frontMatter}\n---\nText\n` });
  const { start } = trace('copilot', { workspace: openRepository(root), startFolder: `${root}/pkg` });
  expect(start.map(({ text }) => text)).toEqual([row]);
});
