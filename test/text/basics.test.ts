import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText, encodeText } from '../../src/text/encoding.js';
import { Lines, splitLines } from '../../src/text/lines.js';
import { printableLine } from '../../src/text/printable.js';

test('any bytes that decode can be written back as they were, or are refused', () => {
  fc.assert(
    fc.property(fc.uint8Array(), fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]), (body, mark) => {
      const bytes = Buffer.from([...mark, ...body]);
      const decoded = decodeText(bytes);
      if (decoded.encoding === 'damaged') expect(() => encodeText(decoded.text, decoded)).toThrow('mixes encodings');
      else expect(encodeText(decoded.text, decoded)).toEqual(bytes);
    }),
  );
});

test('UTF-16 is known without its byte order mark', () => {
  expect(decodeText(Buffer.from('Keep it small.', 'utf16le')).text).toBe('Keep it small.');
});

test('a position leads back to its offset, with any line ends', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('a', '文', '\n', '\r', '\r\n') }), fc.nat(), (text, seed) => {
      const lines = new Lines(text);
      const offset = seed % (text.length + 1);
      const { line, column } = lines.positionAt(offset);
      expect(lines.startOf(line) + column - 1).toBe(offset);
      expect(lines.textOf(line)).toBe(splitLines(text)[line - 1]);
    }),
  );
});

test('what drives a terminal or hides in it is spelt out', () => {
  expect(printableLine('a\x1b[1m\n\u202e\u200b\u{e0041}')).toBe('a\\u001b[1m\\u000a\\u202e\\u200b\\udb40\\udc41');
});
