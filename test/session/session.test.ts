import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { surveyOf } from '../../src/agents/survey.js';
import { checkProject } from '../../src/features/check/verdict.js';
import { openProject } from '../../src/rules/project.js';
import { Session } from '../../src/session/session.js';
import { AgentbriefError } from '../../src/text/errors.js';
import { openRepository } from '../../src/workspace/open.js';
import { commitAll, repository, type Tree, temporaryFolder, writeTree } from '../support/tree.js';

const LINES = [
  '# Rules',
  '@AGENTS.md',
  '@docs/style.md',
  '@../../docs/style.md',
  '- Start at `src/main.ts`.',
  '- The parser is `src/gone.ts`.',
  '- Run `npm run build` before you push.',
  '- Run `npm run lint` before you push.',
  '- Always use pnpm.',
  '- Always use yarn.',
  '- Always validate every request at the boundary.',
  '- Never edit `src/main.ts`.',
  '- Call `startServer()` from `src/main.ts`.',
  '- We use Node 18.',
  '- Follow best practices.',
  '<!-- agentbrief-ignore stale-path -->',
  'Filler that brings a file over a byte limit. '.repeat(400),
];
const FRONT_MATTER = [
  '',
  '',
  '---\npaths: ["src/**"]\nglobs: src/**\napplyTo: "src/**"\n---\n',
  '---\npaths: ["no/**"]\nname: a\ndescription: b\n---\n',
];
const prose = fc
  .tuple(fc.constantFrom(...FRONT_MATTER), fc.array(fc.constantFrom(...LINES), { maxLength: 5 }))
  .map(([top, lines]) => `${top}${lines.join('\n')}\n`);
const TEXTS: Record<string, fc.Arbitrary<string>> = {
  ...Object.fromEntries(
    [
      ...['', 'packages/', 'packages/p01/', 'packages/p58/'].flatMap((folder) => [
        `${folder}AGENTS.md`,
        `${folder}CLAUDE.md`,
      ]),
      ...['GEMINI.md', 'docs/style.md', '.claude/rules/a.md', '.cursor/rules/a.mdc', '.kiro/steering/a.md'],
      ...['.github/instructions/a.instructions.md', '.agents/skills/a/SKILL.md', 'packages/p58/AGENTS.override.md'],
    ].map((path) => [path, prose]),
  ),
  'src/main.ts': fc.constantFrom('export function startServer() {}\n', 'export function begin() {}\n'),
  'src/gone.ts': fc.constant('export {};\n'),
  'package.json': fc.constantFrom(
    '{"scripts":{"build":"x"}}',
    '{"scripts":{"lint":"x"},"engines":{"node":">=22"}}',
    '{',
  ),
  'agentbrief.json': fc.constantFrom(
    '{}',
    '{"agents":["codex","claude"],"budgets":{"codex":40}}',
    '{"rules":{"vague":"off"}}',
    '{',
  ),
  '.claude/settings.json': fc.constantFrom('{}', '{"claudeMdExcludes":["**/p01/**"]}', '{,'),
  '.gitignore': fc.constantFrom('', 'docs/\n', 'src/gone.ts\n'),
};
const PATHS = Object.keys(TEXTS);
const anyPath = fc.constantFrom(...PATHS);
const withText = (kind: string, paths = PATHS) =>
  fc
    .constantFrom(...paths)
    .chain((path) => fc.record({ kind: fc.constant(kind), path: fc.constant(path), text: TEXTS[path] }));
const step = fc.oneof(
  // Git reads the saved ignore file, and searches the saved code.
  {
    weight: 5,
    arbitrary: withText(
      'type',
      PATHS.filter((path) => !/^\.gitignore|\.ts$/.test(path)),
    ),
  },
  { weight: 3, arbitrary: withText('save') },
  {
    weight: 1,
    arbitrary: fc.record({ kind: fc.constantFrom('close', 'delete', 'rename', 'commit'), path: anyPath, to: anyPath }),
  },
);

const START: Tree = {
  'AGENTS.md': '# Rules\n\n- Call `startServer()` from `src/main.ts`.\n- Run `npm run build` before you push.\n',
  'CLAUDE.md': '@AGENTS.md\n',
  'GEMINI.md': '@AGENTS.md\n',
  'docs/style.md': '- Always use pnpm.\n',
  '.claude/rules/a.md': '- Keep it short.\n',
  '.cursor/rules/a.mdc': '---\nalwaysApply: true\n---\n- Keep it plain.\n',
  '.kiro/steering/a.md': '- Keep it tidy.\n',
  '.github/instructions/a.instructions.md': '---\napplyTo: "src/**"\n---\n- Keep it typed.\n',
  'src/main.ts': 'export function startServer() {}\n',
  'package.json': '{"scripts":{"build":"x"}}',
  'packages/p01/AGENTS.md': '- One.\n',
  'packages/p01/CLAUDE.md': '@AGENTS.md\n',
  'packages/p58/AGENTS.md': '- Two.\n',
};
const PACKAGES: Tree = Object.fromEntries(
  Array.from({ length: 60 }, (_, i) => [`packages/p${String(i).padStart(2, '0')}/AGENTS.md`, `- Package ${i}.\n`]),
);

function outcome(check: () => unknown) {
  try {
    return check();
  } catch (error) {
    if (error instanceof AgentbriefError) return error.message;
    throw error;
  }
}

function freshOutcome(root: string, unsaved: Map<string, string>) {
  const copy = temporaryFolder();
  cpSync(root, copy, { recursive: true });
  writeTree(copy, Object.fromEntries(unsaved));
  return outcome(() => checkProject(openProject(openRepository(copy))));
}

test.each([
  ['a small repository', START, 10],
  ['one with several regions', { ...PACKAGES, ...START }, 4],
])('after any edits in %s, the findings are those of a fresh run', (_, tree, runs) => {
  const property = fc.property(fc.array(step, { minLength: 10, maxLength: 14 }), (steps) => {
    const root = repository(tree);
    commitAll(root);
    const session = new Session(root);
    const unsaved = new Map<string, string>();
    session.ask(checkProject);
    for (const { kind, path, text, to } of steps) {
      const [from, target] = [`${root}/${path}`, `${root}/${to}`];
      if (kind === 'type') unsaved.set(path, text);
      if (kind === 'close') unsaved.delete(path);
      if (kind === 'type' || kind === 'close') session.edit(from, text);
      else if (kind === 'commit') {
        commitAll(root);
        session.changedOnDisk([`${root}/.git/index`]);
      } else {
        if (kind === 'save') writeTree(root, { [path]: text });
        if (kind === 'delete') rmSync(from, { force: true });
        if (kind === 'rename' && existsSync(from)) {
          mkdirSync(dirname(target), { recursive: true });
          renameSync(from, target);
        }
        session.changedOnDisk(kind === 'rename' ? [from, target] : [from]);
      }
      expect(outcome(() => session.ask(checkProject))).toEqual(freshOutcome(root, unsaved));
    }
  });
  fc.assert(property, {
    seed: Number(process.env.SEED ?? 7),
    numRuns: Number(process.env.RUNS ?? runs),
    endOnFailure: true,
  });
});

test('an edit in one package leaves the traces of the others as they are', () => {
  const session = new Session(repository({ ...PACKAGES, ...START }));
  const traceIn = (name: string) =>
    surveyOf(session.workspace).traceFrom('claude', join(session.root, 'packages', name));
  session.ask(checkProject);
  const [edited, other] = [traceIn('p01'), traceIn('p02')];
  session.edit(`${session.root}/packages/p01/AGENTS.md`, '- The parser is `src/gone.ts`.\n');
  const { findings } = session.ask(checkProject);
  expect(findings).toContainEqual(expect.objectContaining({ rule: 'stale-path', file: 'packages/p01/AGENTS.md' }));
  expect(traceIn('p02')).toBe(other);
  expect(traceIn('p01')).not.toBe(edited);
});
