import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText, encodeEdit, encodeText } from '../../src/text/encoding.js';
import { Lines, splitLines } from '../../src/text/lines.js';
import { printableLine } from '../../src/text/printable.js';
import { tableLines } from '../../src/text/table.js';

test('any bytes that decode can be written back as they were, or are refused', () => {
  fc.assert(
    fc.property(fc.uint8Array(), fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]), (body, mark) => {
      const bytes = Buffer.from([...mark, ...body]);
      const decoded = decodeText(bytes);
      if (!decoded.isValid) expect(() => encodeText(decoded.text, decoded)).toThrow('is not valid UTF-');
      else expect(encodeText(decoded.text, decoded)).toEqual(bytes);
    }),
  );
});

test('an edit in ASCII keeps all other bytes, whatever their encoding', () => {
  fc.assert(
    fc.property(fc.uint8Array({ min: 1 }), fc.uint8Array({ min: 1 }), (head, tail) => {
      const around = (word: string) => Buffer.concat([Buffer.from('#'), head, Buffer.from(`\n${word}\n`), tail]);
      const edited = decodeText(around('old word')).text.replace('old word', 'a new one');
      expect(encodeEdit(edited, around('old word'))).toEqual(around('a new one'));
    }),
  );
});

test('only a byte order mark changes the encoding, and a saved U+FFFD is valid', () => {
  expect(decodeText(Buffer.from('\ufeffé', 'utf16le').swap16())).toMatchObject({ text: 'é', encoding: 'utf-16be' });
  expect(decodeText(Buffer.from('café', 'latin1'))).toMatchObject({ text: 'caf\ufffd', isValid: false });
  expect(decodeText(Buffer.from('caf\ufffd')).isValid).toBe(true);
});

test('columns line up beside wide characters, marks and emoji', () => {
  const rows = ['文字', 'e\u0301', '👨‍👩‍👧'].map((cell) => [cell, 'x']);
  expect(tableLines(rows)).toEqual(['文字  x', 'e\u0301     x', '👨‍👩‍👧    x']);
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
