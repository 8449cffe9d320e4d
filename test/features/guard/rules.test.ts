import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasRule, ruleOf, withoutRule, withRule } from '../../../src/features/guard/rule-text.js';

const A = ruleOf({ command: 'dropdb' });
const B = ruleOf({ path: 'gen/**', reason: 'Run make' });

test('rules gather under one heading, in the line ends and bullets that are there', () => {
  expect(withRule(withRule('# Shop\r\n', A), B)).toBe(
    '# Shop\r\n\r\n## Guarded\r\n\r\n- Never run `dropdb`.\r\n- Never change `gen/**`. Run make.\r\n',
  );
  expect(withRule('## Guarded\n\n* Mine\n\n## Tests\n', A)).toBe(`## Guarded\n\n* Mine\n* ${A}\n\n## Tests\n`);
});

test('adding and removing, in any order, gives back the same text', () => {
  const block = fc.constantFrom(
    '# Shop',
    'Words.  ',
    '- item',
    '1. step',
    '```\ncode\n```',
    '> quote',
    '## Guarded\n\n- Mine',
    '| a |\n|---|',
    '<!-- a -->',
    '',
  );
  const text = fc
    .tuple(fc.array(block, { maxLength: 5 }), fc.constantFrom('', '\n', '\n\n'), fc.constantFrom('\n', '\r\n'))
    .map(([blocks, end, lineEnd]) => (blocks.join('\n\n') + end).replaceAll('\n', lineEnd));
  const reason = fc
    .string({ unit: fc.constantFrom(...'ab @<!-`*_[]#\\|&') })
    .map((typed) => typed.replace(/ +/g, ' ').trim());
  fc.assert(
    fc.property(text, reason, fc.boolean(), (before, typed, isReversed) => {
      const rules = [A, ruleOf({ path: 'a`b/**', reason: typed })];
      const after = rules.reduce(withRule, before);
      expect(rules.map((rule) => hasRule(after, rule))).toEqual([true, true]);
      expect((isReversed ? rules.toReversed() : rules).reduce(withoutRule, after)).toBe(before);
    }),
    { numRuns: 500 },
  );
});

test('a rule that a formatter has wrapped is still ours, and one that a person has added to is not', () => {
  expect(withoutRule('# A\n\n## Guarded\n\n* Never change `gen/**`.\n  Run make.\n\n## B\n', B)).toBe('# A\n\n## B\n');
  for (const more of [' Really.', '\n  - Or else', ' <!-- why -->', '\n  <!-- why -->', ' ![](a.png)']) {
    const text = `## Guarded\n\n- ${A}${more}\n`;
    expect(withoutRule(text, A)).toBe(text);
  }
});

test("the heading stays above the user's own words", () => {
  expect(withoutRule(`## Guarded\n\n- ${A}\n\nAsk Ops.\n`, A)).toBe('## Guarded\n\nAsk Ops.\n');
});

test('a reason cannot become an import or a comment', () => {
  expect(ruleOf({ command: 'a', reason: 'Ask @ops/db or a@b.org <!-- see `<x>` #[[file:a]] now' })).toBe(
    'Never run `a`. Ask `@ops/db` or a@b.org \\<!-- see `<x>` `#[[file:a]]` now.',
  );
});
