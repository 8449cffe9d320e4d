import fc from 'fast-check';
import { markdownToMdast } from 'satteri';
import { expect, test } from 'vitest';
import { parseCommonMark, parseMarkdown, spanOf, visit } from '../../src/document/markdown.js';

const PIECES = [
  '---\nkey: value\n---\n',
  '+++\nkey = 1\n+++\n',
  '# Title\n',
  '  ### Deep\n',
  'Setext\n===\n',
  '\n***\n',
  '> quoted\n',
  '- item\n',
  '- [ ] open\n- [x] done\n',
  '\n7. seven\n\n8. eight\n\n   more\n',
  '\n```sh title="a"\nnpm test\n```\n',
  '\n    indented\n',
  '\n<div>\n\n',
  '\n| a | b | c |\n|:--|:-:|--:|\n| 1 | 2 | 3 |\n\n',
  '\n[Ref]: docs/a.md "Title"\n\n',
  '\n[^Note]: a footnote\n\n',
  '[^Note] ',
  '[text][Ref] [Ref][] [Ref] ![picture][Ref] ',
  '[text](a.md "title") ![picture](a.png "title") [](b.md) https://example.com ',
  '*em* **strong** ~~gone~~ `code` <b> ',
  'hard  \nbreak ',
  '日本語 😀 &amp; ',
  '\r\n',
  '\n\n',
];

function withOffsets({ position, children, ...fields }) {
  const span = { from: position?.start.offset ?? 0, to: position?.end.offset ?? 0 };
  return { ...fields, ...span, ...(children && { children: children.map(withOffsets) }) };
}

function expectSameTrees(text) {
  expect(parseMarkdown(text)).toStrictEqual(withOffsets(markdownToMdast(text)));
  const plain = markdownToMdast(text, { features: { gfm: false, frontmatter: false } });
  expect(parseCommonMark(text)).toStrictEqual(withOffsets(plain));
}

test("every type of node comes out as from satteri's own builder", () => {
  const types = new Set();
  for (const text of [PIECES.join(''), PIECES.slice(1).join('')]) {
    expectSameTrees(text);
    visit(parseMarkdown(text), ({ type }) => Boolean(types.add(type)));
  }
  expect(types.size).toBe(27);
});

test("any mix of Markdown gives the tree of satteri's own builder", () => {
  const piece = fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'grapheme', maxLength: 4 }));
  fc.assert(fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => expectSameTrees(pieces.join(''))));
});

test('a tree may be deeper than the call stack', () => {
  const text = `${'>'.repeat(20_000)} word`;
  const words = [];
  visit(parseMarkdown(text), (node) => node.type !== 'text' || Boolean(words.push(spanOf(node))));
  expect(words).toEqual([{ start: 20_001, end: text.length }]);
});
