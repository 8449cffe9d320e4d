import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { Draft } from '../../src/edit/draft.js';
import {
  appendSetting,
  readSettings,
  removeSetting,
  removeSettingItems,
  setSetting,
} from '../../src/edit/settings/edit.js';
import { openRepository } from '../../src/workspace/open.js';
import { temporaryFolder } from '../support/tree.js';

const FILE = 'settings.json';

function draftWith(text: string | undefined, base = openRepository(temporaryFolder())) {
  const draft = new Draft(base);
  if (text !== undefined) draft.writeText(FILE, text);
  return draft;
}

function edited(text: string | undefined, edit: (draft: Draft) => void) {
  const draft = draftWith(text);
  edit(draft);
  return draft.readText(FILE);
}

describe('setting a value', () => {
  test.each([
    ['no file', undefined, '{\n  "a": {\n    "b": 1\n  }\n}\n'],
    ['a blank file', '\n', '{\n  "a": {\n    "b": 1\n  }\n}\n'],
    ['only a comment', '// mine', '// mine\n{\n  "a": {\n    "b": 1\n  }\n}\n'],
    ['one line', '{"x":1}', '{"x":1, "a": {"b":1}}'],
    ['tabs and CRLF', '{\r\n\t"x": 1\r\n}', '{\r\n\t"x": 1,\r\n\t"a": {\r\n\t\t"b": 1\r\n\t}\r\n}'],
    ['a closing comment', '{\n "a": {\n  "x": 1 // why\n }\n}', '{\n "a": {\n  "x": 1, // why\n  "b": 1\n }\n}'],
    ['a trailing comma', '{\n "a": {\n  "x": 1,\n }\n}', '{\n "a": {\n  "x": 1,\n  "b": 1,\n }\n}'],
    ['another value', '{ "a": { "b": /* c */ [2] } }', '{ "a": { "b": /* c */ 1 } }'],
    ['the same value', '{ "a": { "b": 1.0 } }', '{ "a": { "b": 1.0 } }'],
    ['a key given twice', '{"a":{"b":3},"a":{"b":2}}', '{"a":{"b":3},"a":{"b":1}}'],
  ])('with %s', (_name, before, after) => {
    expect(edited(before, (draft) => setSetting(draft, FILE, ['a', 'b'], 1))).toBe(after);
  });

  test.each([
    ['{\n"a": 1\n"b": 2}', /settings.json: line 3 is not valid JSON \(comma expected\)/],
    ['[]', /must hold an object/],
    ['{"a": []}', /"a" must be an object/],
  ])('refuses %j', (text, message) => {
    expect(() => setSetting(draftWith(text), FILE, ['a', 'b'], 1)).toThrow(message);
  });
});

test('a strict reading refuses comments', () => {
  expect(() => readSettings(draftWith('{} // c'), FILE, {})).toThrow(/comments are not allowed/);
});

test('appending adds an item once, and only to a list', () => {
  const twice = (draft: Draft) => {
    appendSetting(draft, FILE, ['a'], { x: 1, y: 2 });
    appendSetting(draft, FILE, ['a'], { y: 2, x: 1 });
  };
  expect(edited('{"a": ["z"]}', twice)).toBe('{"a": ["z", {"x":1,"y":2}]}');
  expect(() => edited('{"a": "z"}', twice)).toThrow(/"a" must be a list/);
});

describe('removing', () => {
  test.each([
    ['{"a": [1, 2, 3]}', '{"a": [1, 3]}'],
    ['{"a": [2, 1, 2]}', '{"a": [1]}'],
    ['{\n  "a": [\n    1, // one\n    2\n  ]\n}\n', '{\n  "a": [\n    1 // one\n  ]\n}\n'],
    ['{\n  "a": [2],\n  "b": 1\n}\n', '{\n  "b": 1\n}\n'],
    ['{"a": [2 /* mine */]}', '{"a": [ /* mine */]}'],
    ['// mine\n{"a": [2]}', '// mine\n{}'],
    ['{"a": [2]}\n', undefined],
  ])('the item 2 from %j', (before, after) => {
    expect(edited(before, (draft) => removeSettingItems(draft, FILE, ['a'], (item) => item === 2))).toBe(after);
  });

  test('what is not there changes nothing', () => {
    expect(edited('{}', (draft) => removeSetting(draft, FILE, ['a', 'b']))).toBe('{}');
    expect(edited(undefined, (draft) => removeSetting(draft, FILE, ['a']))).toBeUndefined();
  });
});

test('however a file is laid out, an edit changes one value and keeps every comment', () => {
  const base = openRepository(temporaryFolder());
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' /* note, ] */ ', ' // note, }\n');
  const member = fc.tuple(gap, gap, fc.constantFrom('1', '"a,b"', '[1, 2]', '{"k": null}'), gap);
  const layout = fc.tuple(fc.array(member, { minLength: 2, maxLength: 4 }), fc.boolean(), gap);
  fc.assert(
    fc.property(layout, fc.nat(), fc.jsonValue({ maxDepth: 2 }), ([members, hasComma, last], pick, value) => {
      const body = members.map(([a, b, content, c], i) => `${a}"k${i}":${b}${content}${c}`).join(',');
      const text = `{${body}${hasComma ? ',' : ''}${last}}`;
      const notesIn = (draft: Draft) => draft.readText(FILE)?.match(/note/g)?.length ?? 0;
      const draft = draftWith(text, base);
      const notes = notesIn(draft);
      setSetting(draft, FILE, ['new'], [value]);
      expect(JSON.parse(JSON.stringify(readSettings(draft, FILE)))).toMatchObject(parse(text));
      expect(Object.keys(readSettings(draft, FILE)).at(-1)).toBe('new');
      removeSetting(draft, FILE, ['new']);
      expect(readSettings(draft, FILE)).toEqual(parse(text));
      expect(notesIn(draft)).toBe(notes);

      const key = `k${pick % members.length}`;
      removeSetting(draft, FILE, [key]);
      expect(readSettings(draft, FILE)).toEqual({ ...parse(text), [key]: undefined });
      expect(notesIn(draft)).toBe(notes);
    }),
    { numRuns: 300 },
  );
});
