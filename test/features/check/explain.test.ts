import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ruleIndex } from '../../../scripts/rule-index.mjs';
import { RULE_IDS } from '../../../src/rules/list.js';
import { runCli, runJson } from '../../support/cli.js';
import { temporaryFolder } from '../../support/tree.js';

const pageOf = (name: string) => readFileSync(`docs/rules/${name}.md`, 'utf8');

test.each(RULE_IDS)('%s has a page with an example and the fix', (id) => {
  const headings = pageOf(id).match(/^(?:# .+|## (?:Example|Fix))$/gm) ?? [];
  expect(headings[0]).toBe(`# ${id}`);
  expect(headings).toEqual(expect.arrayContaining(['## Example', '## Fix']));
});

test('there is no page without a rule', () => {
  expect(readdirSync('docs/rules').sort()).toEqual([...RULE_IDS, 'README'].map((name) => `${name}.md`).sort());
});

test('the index is up to date', () => {
  expect(pageOf('README'), 'run: node scripts/rule-index.mjs').toBe(ruleIndex());
});

test('prints a page from any folder', () => {
  const cwd = temporaryFolder();
  const { status, stdout } = runCli(cwd, ['explain', 'Journal']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^# journal\n.*\n {4}### 2026-.*\n## Fix\n/s);
  expect(runJson(cwd, ['explain', 'journal'])).toMatchObject({
    schemaVersion: 1,
    rule: 'journal',
    page: pageOf('journal'),
  });
});

test('lists every rule', () => {
  const lines = runCli(temporaryFolder(), ['explain']).stdout.split('\n');
  expect(lines.slice(0, -3).map((line) => line.split(' ')[0])).toEqual(RULE_IDS);
});

test.each([
  ['secrets', 'did you mean secret?'],
  ['../../package', 'agentbrief explain lists them'],
])('refuses %s', (name, help) => {
  const stderr = `agentbrief: unknown rule "${name}"; ${help}\n`;
  expect(runCli(temporaryFolder(), ['explain', name])).toEqual({ status: 2, stdout: '', stderr });
});
