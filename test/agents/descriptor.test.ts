import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import { minimatch } from 'minimatch';
import { describe, expect, test } from 'vitest';
import { AGENT_IDS } from '../../src/agents/ids.js';
import { AGENTS } from '../../src/agents/registry.js';
import { trace } from '../../src/agents/trace.js';
import { openRepository } from '../../src/workspace/open.js';
import { materialize } from '../support/cases.js';

const IDS = AGENT_IDS.join('|');
// An id as a text, a key or a folder, as part of a longer name, and in the name of a file or a variable.
const NAMING = new RegExp(
  `["'\`/](?:${IDS})["'\`/]|\\b(?:${IDS}): |["'\`/]\\.(?:${IDS})|\\b(?:${IDS})[A-Z]|\\b(?:${IDS.toUpperCase()})(?:\\\\?\\.md|_)`,
  'g',
);
// Examples in --help, and the documented option for custom agents.
const PUBLIC = /^(?:cli\/definitions\/|cli\/launch\.ts|library\.ts)/;

test('no agent is named outside the agents’ folders and the list', () => {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /(?<!\.d)\.ts$/.test(path) && !new RegExp(`^agents/(?:ids\\.ts|(?:${IDS})/)`).test(path))
    .filter((path) => !PUBLIC.test(path));
  const named = files.flatMap((path) => {
    const source = readFileSync(`src/${path}`, 'utf8');
    const code = new RegExp(IDS, 'i').test(source)
      ? transformSync(source, { loader: 'ts', minifyWhitespace: true }).code
      : '';
    return [...code.replaceAll(':', ': ').matchAll(NAMING)].map(([name]) => `${path}: ${name}`);
  });
  expect(files.length).toBeGreaterThan(100);
  expect(named).toEqual([]);
});

test('each folder with a descriptor is in the list', () => {
  const folders = readdirSync('src/agents').filter((name) => existsSync(`src/agents/${name}/agent.ts`));
  expect(folders.toSorted()).toEqual(AGENT_IDS.toSorted());
});

test.for(['hook.cjs', 'harness.js'])('dist/%s holds no loading model', (bundle) => {
  const code = readFileSync(`dist/${bundle}`, 'utf8');
  expect(AGENT_IDS.filter((id) => code.includes(AGENTS[id].reads))).toEqual([]);
  expect(readFileSync('dist/program.js', 'utf8')).toContain(AGENTS.claude.reads);
});

function open(files: Record<string, string>) {
  const { cwd } = materialize({
    files: Object.fromEntries(Object.entries(files).map(([path, text]) => [`repo/${path}`, text])),
    cwd: 'repo',
    git: ['repo'],
  });
  return openRepository(cwd);
}

describe.each(AGENT_IDS.filter((id) => AGENTS[id].rules))('the rules of %s', (id) => {
  const { folders, suffix, frontMatterOf, read } = AGENTS[id].rules;
  const path = `${folders[0]}/a${suffix}`;
  const write = (rule) => {
    const yaml = frontMatterOf(rule);
    const workspace = open({ [path]: `${yaml ? `---\n${yaml}\n---\n` : ''}Use tabs.\n` });
    const session = trace(id, { workspace, startFolder: workspace.root });
    return { workspace, session, back: read(workspace.read(workspace.absolute(path))) };
  };
  const PATHS = ['a.ts', 'src/a.ts', 'src/deep/b.go', 'lib/src/a.ts', 'lib/a.sql'];

  const hasScopes = frontMatterOf({ loads: 'match', globs: ['a'] }) !== undefined;

  test.runIf(hasScopes).for([['**/*.ts'], ['src/**'], ['src/*.ts', 'lib/**/*.{sql,go}']].map((globs) => ({ globs })))(
    'match just $globs',
    ({ globs }) => {
      const { workspace, session, back } = write({ loads: 'match', globs });
      const matching = (patterns) => PATHS.filter((file) => patterns.some((glob) => minimatch(file, glob)));
      const reached = PATHS.filter((file) => session.scoped[0].matches(workspace.absolute(file)));
      // VS Code puts `**/` before every pattern, so none can be tied to the root.
      expect(reached).toEqual(matching(id === 'copilot-vscode' ? globs.map((glob) => `**/${glob}`) : globs));
      expect(matching(back.globs)).toEqual(reached);
    },
  );

  test('can be always on', () => {
    const { session, back } = write({ loads: 'always', globs: [] });
    expect(session.start.map(({ text }) => text).join()).toContain('Use tabs.');
    expect(back).toMatchObject({ loads: 'always', body: 'Use tabs.\n' });
  });
});

test.for(AGENT_IDS)('%s finds a skill in each of its skill folders', (id) => {
  const paths = AGENTS[id].skillFolders.map((folder, i) => `${folder}/s${i}/SKILL.md`);
  const workspace = open(
    Object.fromEntries(paths.map((path, i) => [path, `---\nname: s${i}\ndescription: Deploys.\n---\nRun it.\n`])),
  );
  const { onRequest } = trace(id, { workspace, startFolder: workspace.root });
  expect(onRequest.map(({ path }) => workspace.relative(path)).toSorted()).toEqual(paths.toSorted());
});
