import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens, tokenCounter } from '../../src/text/tokens.js';

test('a counter agrees with the estimate, however a text ends', () => {
  const piece = fc.constantFrom(
    'word',
    'Größe',
    '日本語',
    '。',
    '.',
    '`',
    '42',
    '😀',
    ' ',
    '  ',
    '\t',
    '\n',
    '\r\n',
    '\ufeff',
  );
  const text = fc.array(fc.oneof(piece, fc.string({ unit: 'binary', maxLength: 3 }))).map((pieces) => pieces.join(''));
  const count = tokenCounter();
  fc.assert(
    fc.property(text, fc.constantFrom('', '\n', '\r\n', '\n\n', ' ', '\n  '), (body, end) => {
      expect(count(body + end)).toBe(estimateTokens(body + end));
    }),
    { numRuns: 2000 },
  );
});
