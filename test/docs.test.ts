import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'unbash';
import { describe, expect, test } from 'vitest';
import { parseMarkdown, visit } from '../src/document/markdown.js';
import { runCli } from './support/cli.js';
import { commitAll, git, repository, writeTree } from './support/tree.js';

const SHOP = {
  'AGENTS.md': '# Shop\n\nValidate every request.\n\nNever push to main.\n\n## Web (`packages/web/`)\n\nUse hooks.\n',
  'package.json': '{ "name": "shop", "scripts": { "test": "node --test" } }',
  'db/migrations/001.sql': '',
  'src/app.ts': 'export const tries = 5;\n',
  'packages/api/AGENTS.md': 'Return errors; do not throw them.\n',
  'packages/api/src/server.ts': '',
  'packages/web/package.json': '{}',
};

// What a page's examples start from, beyond the committed shop.
const SETUP = {
  'docs/check.md': (root) => {
    commitAll(writeTree(root, { 'AGENTS.md': '# Shop\n\nThe server starts in `src/app.ts`.\n' }));
    git(root, 'mv', 'src/app.ts', 'src/main.ts');
  },
  'docs/diff.md': (root) => writeTree(root, { 'AGENTS.md': SHOP['AGENTS.md'].replace('Never push', 'Avoid a push') }),
};

/** A `console` block holds "$ command" lines, each with its output. An `sh` block shows no output. */
function examplesIn({ lang, value }) {
  if (lang === 'sh') return value.match(/^agentbrief\b.*/gm)?.map((line) => ({ line })) ?? [];
  if (lang !== 'console') return [];
  return [...value.matchAll(/^\$ ((?:agentbrief|git)\b.*)((?:\n(?!\$ ).*)*)/gm)].map(([, line, shown]) => ({
    line,
    shown: shown.trim(),
  }));
}

const pages = [
  'README.md',
  ...readdirSync('docs', { recursive: true }).map((name) => `docs/${name}`.replaceAll('\\', '/')),
]
  .filter((path) => path.endsWith('.md'))
  .map((path) => {
    const page = { path, examples: [], links: [], anchors: [], hasUncheckedOutput: false };
    const text = readFileSync(path, 'utf8');
    visit(parseMarkdown(text), (node) => {
      if (node.type === 'code') page.examples.push(...examplesIn(node));
      if (node.type === 'code' && (node.lang ?? 'text') === 'text') page.hasUncheckedOutput = true;
      if ((node.type === 'link' || node.type === 'image') && !/^https?:/.test(node.url)) page.links.push(node.url);
    });
    for (const [, title] of text.matchAll(/^#+ (.+)/gm))
      page.anchors.push(
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    return page;
  });

const normalised = (text: string) =>
  text
    .replace(/\d{4}-\d\d-\d\d(?:[T ][\d:.]+Z?)?/g, 'DATE')
    .replace(/\b[0-9a-f]{7,40}\b/g, 'HASH')
    .replace(/just now|\d+ (?:second|minute|hour|day)s? ago/g, 'TIME')
    .replace(/[ \r]+$/gm, '')
    .trim();

/** A line that is only "…" stands for any lines that the page leaves out. */
function shows(shown: string, output: string) {
  const lines = normalised(shown)
    .split('\n')
    .map((line) => (line === '…' ? '(?:.*\\n)+?' : `${line.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}\\n`));
  return new RegExp(`^${lines.join('')}$`).test(`${normalised(output)}\n`);
}

const argumentsOf = (line: string) => parse(line).commands[0].command.suffix.map(({ value }) => value);
// These need the real agents, and test/real-agents runs them.
const drivesAgents = (args: string[]) => args[0] === 'verify' && !args.includes('--canary');

describe('the examples of a page run in order, and print what it shows', () => {
  test.for(pages.filter(({ examples }) => examples.length > 0))('$path', ({ path, examples }) => {
    const root = repository(SHOP);
    commitAll(root);
    SETUP[path]?.(root);
    for (const { line, shown } of examples) {
      const args = argumentsOf(line);
      if (line.startsWith('git')) git(root, ...args);
      else if (!drivesAgents(args)) {
        const { status, stdout, stderr } = runCli(root, args, { env: { TMPDIR: dirname(root) } });
        if (shown === undefined) expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
        else if (!shows(shown, stdout + stderr)) expect.soft(stdout + stderr, line).toBe(shown);
      }
    }
  });
});

test.each([
  ['a\nb', 'a\nb\n', true],
  ['a\n…\nd', 'a\nb\nc\nd\n', true],
  ['in 63e8950 (2026-01-02)', 'in 4f1c2aa (2027-03-04)', true],
  ['a', 'a\nb\n', false],
  ['b', 'a\nb\n', false],
  ['…\nb\na', 'x\na\nb\n', false],
  ['1 error.', '1 errors', false],
])('%j shows %j: %s', (shown, output, expected) => {
  expect(shows(shown, output)).toBe(expected);
});

test('only output from another repository or a real agent is left unchecked', () => {
  const unchecked = pages.filter((page) => page.hasUncheckedOutput).map(({ path }) => path);
  expect(unchecked, 'show output in a console block').toEqual(['README.md', 'docs/verify.md']);
});

test('every link leads to a file, and to a heading there', () => {
  const isDead = (from: string, link: string) => {
    const [file, anchor] = link.split('#');
    const target = (file ? join(dirname(from), file) : from).replaceAll('\\', '/');
    return anchor ? !pages.find(({ path }) => path === target)?.anchors.includes(anchor) : !existsSync(target);
  };
  const dead = pages.flatMap(({ path, links }) =>
    links.filter((link) => isDead(path, link)).map((link) => `${path}: ${link}`),
  );
  expect(dead).toEqual([]);
});

test('the README lists every page', () => {
  const listed = pages[0].links;
  expect(pages.map(({ path }) => path).filter((path) => /^docs\/[^/]+$/.test(path) && !listed.includes(path))).toEqual(
    [],
  );
});
