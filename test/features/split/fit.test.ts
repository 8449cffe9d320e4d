import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Draft } from '../../../src/edit/draft.js';
import { planFit } from '../../../src/features/split/fit/plan.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli, runJson } from '../../support/cli.js';
import { reportsOf } from '../../support/findings.js';
import { snapshot } from '../../support/snapshot.js';
import { repository } from '../../support/tree.js';

const facts = (topic, count) =>
  Array.from({ length: count }, (_, i) => `- The ${topic} has a part with the number ${i}.\n`).join('');
const section = (title, count, more = '') =>
  `## ${title}\n\n${facts(title.toLowerCase().replace(/\W/g, ''), count)}${more}\n`;
const TOP = '# Shop\n\nKeep functions small.\n\n';
const STEPS = `## How to release\n\n${Array.from({ length: 20 }, (_, i) => `${i + 1}. Run \`make stage${i}\` and wait for it to end.\n`).join('')}\n`;
const FILES = { 'api/package.json': '{}', 'api/server.ts': '' };

function fitted(files, tokens, team = ['codex']) {
  const draft = new Draft(openRepository(repository({ ...FILES, ...files })));
  const fitting = planFit(draft, team, { tokens: Object.fromEntries(team.map((agent) => [agent, tokens])) });
  const moved = fitting.splits.flatMap(({ moves }) => moves.map((move) => fitting.applied.paths.get(move)));
  return { ...fitting, moved: moved.sort(), fits: fitting.chains.every(({ after, limit }) => after <= limit) };
}

test('it moves as little as does the job: to a folder, then a skill, then a page', () => {
  const text = TOP + section('Architecture', 20) + STEPS + section('API (`api/`)', 20);
  const draft = new Draft(openRepository(repository({ ...FILES, 'AGENTS.md': text })));
  const kindsFor = (codex) =>
    planFit(draft, ['codex'], { tokens: { codex }, start: '' }).splits.flatMap(({ moves }) =>
      moves.map(({ to }) => to.kind),
    );
  expect([2000, 700, 450, 200].map(kindsFor)).toEqual([
    [],
    ['folder'],
    ['skill', 'folder'],
    ['page', 'skill', 'folder'],
  ]);
});

test('a folder is no help to an agent that loads it at start', () => {
  expect(fitted({ 'AGENTS.md': TOP + section('API (`api/`)', 40) }, 200, ['kiro'])).toMatchObject({
    moved: ['agent-docs/api.md'],
    fits: true,
  });
});

test('it takes from the deepest file of a chain, and of its sections the smallest that is enough', () => {
  const api = `# API\n\n${section('Queue', 300)}${section('Cache', 100)}`;
  const { moved, draft } = fitted({ 'AGENTS.md': TOP + section('Architecture', 300), 'api/AGENTS.md': api });
  expect(moved).toEqual(['api/agent-docs/cache.md']);
  expect(draft.readText('api/agent-docs/cache.md')).toBe(section('Cache', 100).slice(0, -1));
  expect(draft.readText('api/AGENTS.md')).toMatch(
    /\n## Cache\n\nRead \[`api\/agent-docs\/cache.md`\]\(agent-docs\/cache.md\) when a task involves Cache\.\n$/,
  );
});

test('a CLAUDE.md, an import and a file over its own limit are fitted where they are', () => {
  const files = {
    'CLAUDE.md': `${TOP}@docs/more.md\n\n${section('Queue', 30)}`,
    'docs/more.md': TOP + section('Cache', 30),
  };
  expect(fitted(files, 200, ['claude'])).toMatchObject({
    moved: ['agent-docs/cache.md', 'agent-docs/queue.md'],
    fits: true,
  });
  const huge = { 'AGENTS.md': TOP + section('Queue', 2000) + section('Cache', 400) };
  expect(fitted(huge, undefined, ['cursor'])).toMatchObject({ moved: ['agent-docs/cache.md'], fits: true });
});

test('no line is lost, and prohibitions, commands and safety rules stay loaded', () => {
  const staying = [
    '- Never reuse a nonce.\n',
    "- Retries are fine, but don't loop.\n",
    '- Secrets belong only in the vault.\n',
    '- Workers must not share state.\n',
    '- Reset it with `npm run reset`.\n',
    '\nStart it like this:\n\n```sh\n./start --fast\n```\n',
    '\n@docs/imported.md\n',
    '\n### Security\n\nTokens expire hourly.\n',
  ];
  const parts = fc.array(fc.tuple(fc.integer({ min: 20, max: 50 }), fc.subarray(staying, { maxLength: 2 })), {
    minLength: 1,
    maxLength: 4,
  });
  const property = (chosen, lineEnd) => {
    const text = (
      TOP + chosen.map(([count, more], i) => section(`Part${i}`, count, more.join(''))).join('')
    ).replaceAll('\n', lineEnd);
    const { draft, moved } = fitted({ 'AGENTS.md': text }, 1);
    const linesOf = (some) => some.split(lineEnd).filter(Boolean);
    expect(moved).toHaveLength(chosen.length);
    const root = draft.readText('AGENTS.md');
    for (const kept of chosen.flatMap(([, more]) => more))
      expect(root).toContain(kept.trim().replaceAll('\n', lineEnd));
    expect(root).not.toContain('has a part');
    expect(linesOf(root + moved.map((path) => draft.readText(path)).join(''))).toEqual(
      expect.arrayContaining(linesOf(text)),
    );
  };
  fc.assert(fc.property(parts, fc.constantFrom('\n', '\r\n'), property), { numRuns: 20 });
});

test('a path that is stale is still found on its page', () => {
  const text = TOP + section('Queue', 30, '- It lives in `api/gone.ts`.\n');
  const { draft, moved } = fitted({ 'AGENTS.md': text }, 100);
  const files = Object.fromEntries(['AGENTS.md', ...moved].map((path) => [path, draft.readText(path)]));
  expect(reportsOf('stale-path', { ...FILES, ...files })).toMatchObject([{ file: 'agent-docs/queue.md' }]);
});

describe('the command', () => {
  const cut = () =>
    repository({
      ...FILES,
      'AGENTS.md': TOP + section('Queue', 450),
      'api/AGENTS.md': TOP + section('Rules', 280) + section('Cache', 40),
    });

  test('ends the cut that `truncated` names it for, by a plan that can be saved and undone', () => {
    const root = cut();
    const before = snapshot(root);
    const plan = `${repository({})}/plan.json`;
    expect(reportsOf('truncated', root)[0].help).toContain('agentbrief split --fit');
    const { stdout } = runCli(root, ['split', '--fit', '--save-plan', plan]);
    expect(stdout).toMatch(
      /^This creates .*Codex started in api\/: [\d,]+ → [\d,]+ bytes, of 32,768.*at start +on a read +on request/s,
    );
    expect(stdout).not.toMatch(/loses|queue\.md/);
    expect(runCli(root, ['split', '--plan', plan, '--write']).status).toBe(0);
    expect(runJson(root, ['check']).findings.filter(({ rule }) => rule === 'truncated')).toEqual([]);
    runCli(root, ['undo']);
    expect(snapshot(root)).toEqual(before);
  });

  test('says by how much a budget is missed, and changes nothing', () => {
    const root = cut();
    const before = snapshot(root);
    const { status, stdout } = runCli(root, ['split', '--fit', '1k', '--write']);
    expect([status, snapshot(root)]).toEqual([1, before]);
    expect(stdout).toMatch(/started in api\/: [\d,]+ tokens, which is [\d,]+ over 1,000.*--start \./s);
    expect(runCli(root, ['split', '--fit', 'few'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('number of tokens'),
    });
  });

  test('meets a configured budget, and the one that the size hint names', () => {
    const files = { 'AGENTS.md': TOP + section('Architecture', 100) + section('Rules', 100) };
    const [, tokens] = /--fit (\d+)/.exec(reportsOf('too-long', files)[0].help);
    const root = repository({ ...files, 'agentbrief.json': `{ "budgets": { "codex": ${tokens} } }` });
    expect(runCli(root, ['split', '--fit', '--write']).status).toBe(0);
    expect(reportsOf('always-on-cost', root)).toEqual([]);
    expect(readFileSync(`${root}/AGENTS.md`, 'utf8')).toContain('(agent-docs/architecture.md)');
  });
});
