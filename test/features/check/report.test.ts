import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { describe, expect, test } from 'vitest';
import { githubAnnotations } from '../../../src/features/check/github.js';
import { checkText } from '../../../src/features/check/report.js';
import { quotedLines } from '../../../src/features/check/report-finding.js';
import { verdictOf } from '../../../src/features/check/verdict.js';
import type { Finding } from '../../../src/rules/finding.js';
import { openProject } from '../../../src/rules/project.js';
import { createPaint } from '../../../src/text/paint.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli } from '../../support/cli.js';
import { GITHUB_TOKEN, noise } from '../../support/keys.js';
import { repository, type Tree } from '../../support/tree.js';

const paint = createPaint(false);
const STALE = '- The parser lives in `src/gone.ts`.';
const textOf = (tree: Tree, all = false) =>
  checkText(verdictOf(openProject(openRepository(repository({ 'src/index.ts': '', ...tree })))), { paint, all });
const packages = (count: number, nameOf: (i: number) => string): Tree =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [
      [`p${i}/AGENTS.md`, `- The parser lives in \`src/${nameOf(i)}.ts\`.\n`],
      [`p${i}/src/index.ts`, ''],
    ]).flat(),
  );

describe('the text report', () => {
  test('answers first, and gives the place, the agents, the line and the fix', () => {
    const lines = textOf({ 'AGENTS.md': `# Title\n\n${STALE}\n` }).split('\n');
    expect(lines.slice(0, 7)).toEqual([
      expect.stringMatching(/^. 1 (error|warning) in 1 instruction file$/),
      "agents: codex (from the repository's files; choose with --agent)",
      '',
      expect.stringMatching(/^AGENTS\.md:3 {2}\w+ stale-path \(codex\)$/),
      expect.stringContaining('src/gone.ts'),
      `  │ ${STALE}`,
      expect.stringMatching(/^ {2}→ \w/),
    ]);
  });

  test('folds one fault in many packages, unless all is asked for', () => {
    const tree = packages(60, () => 'gone');
    expect(textOf(tree)).toContain('and 59 like it: p1/AGENTS.md:1');
    expect(textOf(tree).split('\n').length).toBeLessThan(14);
    expect(textOf(tree, true).match(/ stale-path \(/g)).toHaveLength(60);
  });

  test('shows a short list whole, and the first few of a long one', () => {
    const different = (count: number) => textOf(packages(count, (i) => `gone-${noise(6, 'abcdefgh', String(i))}`));
    expect(different(15).match(/ stale-path \(/g)).toHaveLength(15);
    expect(different(60)).toMatch(/57 more stale-path \w+: .*--all shows every finding/s);
  });

  test('only counts hints, unless all is asked for', () => {
    const tree = { 'AGENTS.md': STALE, 'agentbrief.json': '{"rules": {"stale-path": "hint"}}' };
    expect(textOf(tree)).toMatch(/^✓ No errors or warnings.*1 hint: stale-path/s);
    expect(textOf(tree)).not.toContain(STALE);
    expect(textOf(tree, true)).toContain(STALE);
  });

  test('points to init when there are no instructions', () => {
    expect(textOf({})).toMatch(/^No instructions.*agentbrief init$/s);
  });
});

describe('a quoted line', () => {
  const quoter = (text: string) => {
    const workspace = openRepository(repository({ 'AGENTS.md': text }));
    return (line: number, column: number) => quotedLines(workspace, { file: 'AGENTS.md', line, column }, paint).join();
  };

  test('shows no part of a secret, wherever the line is cut', () => {
    const line = `${'before '.repeat(30)}${GITHUB_TOKEN}${' after'.repeat(30)}`;
    const quote = quoter(line);
    for (let column = 1; column <= line.length; column++) {
      expect(quote(1, column).replace(/[^A-Za-z0-9]/g, ' ')).not.toMatch(/ghp|[A-Z0-9]/);
    }
  });

  test('shows nothing of a line inside a private key', () => {
    const key = ['BEGIN', 'END'].map((word) => `-----${word} PRIVATE KEY-----`).join(`\n${noise(64)}\n${noise(60)}\n`);
    expect(quoter(key)(2, 1)).toBe('  │ [masked]');
  });

  test('keeps the column in view, also behind a mask', () => {
    const line = `${GITHUB_TOKEN} ${'word '.repeat(80)}NEEDLE${' word'.repeat(80)}`;
    expect(quoter(line)(1, line.indexOf('NEEDLE') + 1)).toMatch(/^ {2}│ ….{20,30}NEEDLE.{60,80}…$/);
  });

  test('spells out escape codes and invisible characters', () => {
    expect(quoter('a\x1b[31mb\u200bc\u{e0041}')(1, 1)).toBe('  │ a\\u001b[31mb\\u200bc\\udb40\\udc41');
  });
});

describe('other formats', () => {
  const tree = { 'a b,#%/AGENTS.md': `${STALE}\n- Push with ${GITHUB_TOKEN}.\n`, 'a b,#%/src/index.ts': '' };

  test('sarif is valid against the 2.1.0 schema, with findings and without', () => {
    const path = createRequire(import.meta.url).resolve('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
    const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
    const isValid = ajv.compile(JSON.parse(readFileSync(path, 'utf8')));
    const [log, empty] = [tree, {}].map((files) => JSON.parse(runCli(repository(files), ['--format', 'sarif']).stdout));
    for (const one of [log, empty]) expect(isValid(one) || isValid.errors).toBe(true);
    expect(isValid({ ...log, schemaVersion: 1 })).toBe(false);

    const [{ tool, results }] = log.runs;
    const secret = results.find(({ ruleId }) => ruleId === 'secret');
    expect(tool.driver.rules[secret.ruleIndex].id).toBe('secret');
    expect(secret.locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: 'a%20b%2C%23%25/AGENTS.md' },
      region: { startLine: 2, startColumn: 13 },
    });
  });

  test('github prints annotations and nothing else', () => {
    const { status, stdout } = runCli(repository(tree), ['--format', 'github']);
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /^(::(error|warning|notice) file=a b%2C#%25\/AGENTS\.md,line=\d,endLine=\d,col=\d+,endColumn=\d+,title=.*::.*\n)+$/,
    );
  });

  test('a name cannot start a workflow command of its own', () => {
    const words = { file: 'a\n::stop', message: '100%\n::stop', help: 'fix', fixable: false };
    const finding: Finding = {
      rule: 'vague',
      severity: 'hint',
      line: 2,
      column: 3,
      endLine: 2,
      endColumn: 5,
      agents: ['kiro'],
      ...words,
    };
    expect(githubAnnotations([finding])).toEqual([
      '::notice file=a%0A%3A%3Astop,line=2,endLine=2,col=3,endColumn=5,title=vague (kiro)::100%25\\u000a::stop%0Afix',
    ]);
  });
});
