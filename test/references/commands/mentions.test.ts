import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Document } from '../../../src/document/document.js';
import { parseShell } from '../../../src/references/commands/shell.js';
import { referencesOf } from '../../../src/references/extract.js';

const textsOf = (text: string) =>
  referencesOf(new Document(text)).commands.map(({ start, end }) => text.slice(start, end));

test('each command is found at its place, however its block is nested and its lines end', () => {
  const command = fc.constantFrom('npm run build', 'make -C docs html', 'just test <name>', 'uv run "a b"');
  const before = fc.constantFrom('', 'CI=1 ', 'cd web && ', 'echo 日本語 😀 | ', '  ');
  const nesting = fc.constantFrom(['', ''], ['- ', '  '], ['> ', '> '], ['1. - ', '     ']);
  const lines = fc.array(fc.tuple(before, command, fc.constantFrom('', ' # why', ' > log')), { minLength: 1 });
  fc.assert(
    fc.property(lines, nesting, fc.constantFrom('\n', '\r\n', '\r'), (parts, [first, rest], lineEnd) => {
      const block = ['```sh', ...parts.map((line) => line.join('')), '```'];
      const text = `# 😀${lineEnd}${lineEnd}${block.map((line, i) => (i === 0 ? first : rest) + line).join(lineEnd)}`;
      expect(textsOf(text)).toEqual(parts.map(([, line]) => line));
    }),
  );
});

test('code spans, indented blocks and plain prose hold commands, and sentences do not', () => {
  const text = 'Use `` make lint ``, or npm run build.\n\n    just test\n    make the change small\n';
  expect(textsOf(text)).toEqual(['make lint', 'npm run build', 'just test']);
});

test('a launcher is looked through, unless it moves to another folder', () => {
  const text = '`mise exec node@22 -- npm test` `dotenv -e .env -- make up` `mise exec -C web -- npm run dev`';
  expect(textsOf(text)).toEqual(['npm test', 'make up', 'mise exec -C web -- npm run dev']);
});

test('any text parses to words that lie inside it', () => {
  const piece = fc.constantFrom(
    'npm',
    ' ',
    'cd',
    '\n',
    '(',
    ')',
    '"',
    "'",
    '<',
    '>',
    '&&',
    '$',
    '\\',
    '`',
    '#',
    '<<',
    'a',
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 40, size: 'max' }), (snippet) => {
      for (const { start, end } of parseShell(snippet).flatMap(({ words }) => words)) {
        expect(0 <= start && start <= end && end <= snippet.length).toBe(true);
      }
    }),
  );
});

test('deep nesting does not overflow the stack', () => {
  expect(textsOf(`\`\`\`sh\n${'('.repeat(10_000)}\nnpm test\n\`\`\``)).toEqual(['npm test']);
});
