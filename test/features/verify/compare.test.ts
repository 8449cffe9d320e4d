import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutLoad } from '../../../src/agents/common/cut.js';
import type { Load } from '../../../src/agents/model.js';
import { compare } from '../../../src/features/verify/compare.js';
import { SourceFile } from '../../../src/workspace/source.js';

const line = (n: number) => `This is rule number ${n} of the project.\n`;
const lines = (...numbers: number[]) => numbers.map(line).join('');

function load(path: string, saved: string, text = saved): Load {
  return { path, file: new SourceFile(path, Buffer.from(saved)), reason: 'project', text };
}

const cut = (whole: Load, bytes: number) => cutLoad(whole, bytes, { message: '', help: '' });
const request = (...texts: string[]) => ['You are an agent.\n# Tools\n```', ...texts, 'Hello'].join('\n<file>\n');
const judge = (sent: string[], predicted: Load[], others: Load[] = []) =>
  compare(request(...sent), predicted, [...predicted, ...others]).map(({ path, status, agrees, line }) =>
    [agrees ? '✓' : '✗', path, status, line].filter(Boolean).join(' '),
  );

const a = load('a', lines(1, 2, 3, 4));
const LINE = line(1).length;
const commented = load('c', `---\nkey: value\n---\n${lines(1, 2)}<!-- aside -->\n`, lines(1, 2));

test.each([
  ['white space and line ends', [a.text.replaceAll('\n', ' \r\n\r\n')], [a], ['✓ a arrived']],
  ['a predicted cut', [a.text.slice(0, LINE + 9)], [cut(a, LINE + 9)], ['✓ a cut 2']],
  ['a cut in mid-line', [a.text.slice(0, 2 * LINE + 9)], [a], ['✗ a cut 3']],
  ['a cut at a line end', [lines(1, 2)], [a], ['✗ a cut 3']],
  ['a cut in the first line', [a.text.slice(0, 30)], [a], ['✗ a cut 1']],
  ['an earlier cut', [lines(1)], [cut(a, 3 * LINE)], ['✗ a cut 2']],
  ['a later cut', [lines(1, 2, 3)], [cut(a, LINE + 9)], ['✗ a cut 4']],
  ['no cut, where one is predicted in mid-line', [a.text], [cut(a, LINE + 9)], ['✗ a changed 2']],
  ['no cut, where one is predicted at a line end', [a.text], [cut(a, LINE)], ['✗ a changed 2']],
  ['a lost line', [lines(1, 3, 4)], [a], ['✗ a changed 2']],
  ['a comment that should have gone', [`${lines(1, 2)}<!-- aside -->`], [commented], ['✗ c changed 6']],
  ['a predicted repeat', [a.text, a.text], [a, a], ['✓ a twice']],
  ['a repeat', [a.text, a.text], [a], ['✗ a twice']],
  ['a repeat that did not come', [a.text], [a, a], ['✗ a missing']],
  ['a text that stands inside another', [a.text], [load('b', line(2)), a], ['✗ b missing', '✓ a arrived']],
  ['a missing file that opens like the prompt', [], [load('b', `# Tools\n${a.text}`)], ['✗ b missing']],
])('%s', (_name, sent, predicted, outcomes) => {
  expect(judge(sent, predicted)).toEqual(outcomes);
});

test('a file that was not predicted is found without its front matter and comments, around an import, or cut', () => {
  expect(judge([lines(1, 2)], [], [commented])).toEqual(['✗ c unexpected']);
  const importing = load('i', `${lines(1)}See @other.md\n${lines(2, 3)}`);
  expect(judge([`${lines(1)}See <!-- failed -->\n${lines(2, 3)}`], [], [importing])).toEqual(['✗ i unexpected']);
  expect(judge([lines(1, 2, 3)], [], [a])).toEqual(['✗ a unexpected']);
});

test('a file is not blamed for a copy of it, or for a few words that the prompt shares', () => {
  const others = [load('copy', a.text), load('part', line(2)), load('b', `# Tools\n${line(9)}`), load('fence', '```')];
  expect(judge([a.text], [a], others)).toEqual(['✓ a arrived']);
});

test('any texts agree when sent as predicted, in any order, and not when one is left out', () => {
  const text = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 5 }).map((ns) => lines(...ns));
  fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 5 }), (texts) => {
      const loads = texts.map((own, i) => load(String(i), own));
      expect(judge(texts.toReversed(), loads).join()).not.toContain('✗');
      expect(judge(texts.slice(1), loads).join()).toContain('✗');
    }),
  );
});
