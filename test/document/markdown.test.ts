import { expect, test } from 'vitest';
import { parseMarkdown, spanOf, visit } from '../../src/document/markdown.js';

test('a tree may be deeper than the call stack', () => {
  const text = `${'>'.repeat(20_000)} word`;
  const words = [];
  visit(parseMarkdown(text), (node) => node.type !== 'text' || Boolean(words.push(spanOf(node))));
  expect(words).toEqual([{ start: 20_001, end: text.length }]);
});
