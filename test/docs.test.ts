import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'unbash';
import { describe, expect, test } from 'vitest';
import { parseMarkdown, visit } from '../src/document/markdown.js';
import { runCli } from './support/cli.js';
import { commitAll, repository } from './support/tree.js';

const SHOP = {
  'AGENTS.md': '# Shop\n\nValidate every request.\n\n## Web (`packages/web/`)\n\nUse hooks.\n',
  'package.json': '{ "name": "shop", "scripts": { "test": "node --test" } }',
  'db/migrations/001.sql': '',
  'src/app.ts': '',
  'packages/api/AGENTS.md': 'Return errors; do not throw them.\n',
  'packages/api/src/server.ts': '',
  'packages/web/package.json': '{}',
};
// Something for a page's commands to start from.
const SETUP = { 'docs/writing.md': ['split', '--write'] };

const pages = [
  'README.md',
  ...readdirSync('docs', { recursive: true }).map((name) => `docs/${name}`.replaceAll('\\', '/')),
]
  .filter((path) => path.endsWith('.md'))
  .map((path) => {
    const [commands, links] = [[], []];
    visit(parseMarkdown(readFileSync(path, 'utf8')), (node) => {
      if (node.type === 'code' && node.lang === 'sh')
        commands.push(...node.value.split('\n').filter((line) => /^agentbrief\b/.test(line)));
      if ((node.type === 'link' || node.type === 'image') && !/^(?:https?:|#)/.test(node.url))
        links.push(node.url.split('#')[0]);
    });
    return { path, commands, links };
  });

const argumentsOf = (line: string) => parse(line).commands[0].command.suffix.map(({ value }) => value);
// These need the real agents, and test/real-agents runs them.
const drivesAgents = (args: string[]) => args[0] === 'verify' && !args.includes('--canary');

describe('the commands that a page shows run, in order', () => {
  test.for(pages.filter(({ commands }) => commands.length > 0))('$path', ({ path, commands }) => {
    const root = repository(SHOP);
    commitAll(root);
    if (SETUP[path]) runCli(root, SETUP[path]);
    for (const args of commands.map(argumentsOf).filter((each) => !drivesAgents(each))) {
      const { status, stderr } = runCli(root, args, { env: { TMPDIR: dirname(root) } });
      expect(status, `${args.join(' ')}: ${stderr}`).toBeLessThan(2);
    }
  });
});

test('every link leads to a file', () => {
  const dead = pages.flatMap(({ path, links }) =>
    links.filter((link) => !existsSync(join(dirname(path), link))).map((link) => `${path}: ${link}`),
  );
  expect(dead).toEqual([]);
});

test('the README lists every page', () => {
  const listed = pages[0].links;
  expect(pages.map(({ path }) => path).filter((path) => /^docs\/[^/]+$/.test(path) && !listed.includes(path))).toEqual(
    [],
  );
});
