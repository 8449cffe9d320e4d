import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Document } from '../../src/document/document.js';
import { sentencesOf } from '../../src/document/sentences.js';

describe('sentences', () => {
  const split = (text: string) => sentencesOf(new Document(text)).map((sentence) => sentence.text);

  test('end at full stops outside code, in any script', () => {
    expect(split('# No. Not this\n\n- Run `git add . A`, e.g. Now. **Stop!** 好。是\n\n```\nNo.\n```')).toEqual([
      'Run `git add . A`, e.g. Now.',
      '**Stop!**',
      '好。',
      '是',
    ]);
  });

  test('are spans of the text, in order', () => {
    const piece = fc.constantFrom('A b', '. ', '`', '\n', '\r\n', '- ', '> ', '。', '**', '🙂', '\n\n');
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        const document = new Document(pieces.join(''));
        let done = 0;
        for (const { start, end, text } of sentencesOf(document)) {
          expect(start).toBeGreaterThanOrEqual(done);
          expect(document.text.slice(start, end).trimEnd()).toBe(text);
          done = end;
        }
      }),
    );
  });
});
