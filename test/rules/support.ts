import { expect, test } from 'vitest';
import { replaceSpans } from '../../src/text/lines.js';
import { placesOf, reportsOf } from '../support/findings.js';
import type { Tree } from '../support/tree.js';

export const RULE = 'Keep functions small.\n';
export const OTHER = 'Name things well.\n';
export const bytes = (count: number) => 'filler of no meaning, 32 bytes.\n'.repeat(count / 32);
export const link = (symlink: string) => ({ symlink });
export const matter = (lines: string) => `---\n${lines}\n---\n${RULE}`;
export const json = (value: unknown) => JSON.stringify(value, null, 1);
export const FILES = {
  'src/a.ts': '',
  'packages/billing/a.ts': '',
  'packages/billing/b.ts': '',
  'gen/a.ts': '',
  'a.lock': '',
};
export const reportsOn = (rule: string, text: string, more: Tree = {}) =>
  reportsOf(
    rule,
    { ...FILES, 'AGENTS.md': `# Shop\n\n${text}\n`, ...more },
    rule === 'misplaced' ? ['cursor'] : undefined,
  );
export const levelsOf = (rule: string, text: string | Buffer) =>
  reportsOf(rule, { 'AGENTS.md': text }).map(({ severity, line }) => `${severity} ${line}`);

/** Each row: what it is about, the team, the files, and the places reported. */
export function testPlaces(rule: string, rows: [string, string, Tree, string[]][]) {
  test.for(rows)('%s', ([, team, tree, places]) => {
    expect(placesOf(rule, tree, team.split(','))).toEqual(places);
  });
}

/** Each row: the agent, a file, its text, and words that the fixed text holds. */
export function testFixes(rule: string, rows: [string, string, string, string][]) {
  test.for(rows)('the fix for %s in %s fixes it, behind a byte order mark too', ([agent, path, text, fixed]) => {
    const [{ fixes }] = reportsOf(rule, { [path]: `\ufeff${text}` }, [agent]);
    const after = replaceSpans(text, fixes[0].edits);
    expect(after).toContain(fixed);
    expect(placesOf(rule, { [path]: after }, [agent])).toEqual([]);
  });
}
