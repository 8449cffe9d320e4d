import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AGENT_IDS } from '../../../src/agents/ids.js';
import { trace } from '../../../src/agents/trace.js';
import { checkProject } from '../../../src/features/check/verdict.js';
import { costMapOf } from '../../../src/features/map/costs.js';
import { pageDataOf } from '../../../src/features/map/page.js';
import { MapSurvey } from '../../../src/features/map/survey.js';
import { openProject } from '../../../src/rules/project.js';
import { openRepository } from '../../../src/workspace/open.js';
import { childOf, parentOf } from '../../../src/workspace/paths.js';
import { GITHUB_TOKEN, noise } from '../../support/keys.js';
import { repository, writeTree } from '../../support/tree.js';

function dataOf(root, agents = AGENT_IDS) {
  const workspace = openRepository(root);
  const survey = new MapSurvey(workspace, agents);
  return pageDataOf(survey, costMapOf(survey), checkProject(openProject(workspace, agents)));
}

/** The name and text of each part of a view, read from the tables. */
function partsIn({ views, lists, parts, sources, texts }, view) {
  return lists[views[view][0]].map((index) => {
    const { source, link, text } = parts[index];
    const whole = texts[sources[source].text];
    return [link ?? sources[source].path, typeof text === 'number' ? texts[text] : whole.slice(...text)];
  });
}

function filesIn({ fileGroups, folders, lists, texts }) {
  return fileGroups.flatMap(({ folder, files }, group) =>
    files.flatMap(([subfolder, names]) => {
      const above = childOf(folders[folder].path.replace(/^\.$/, ''), texts[subfolder]);
      return lists[names].map((name) => ({ group, path: childOf(above, texts[name]) }));
    }),
  );
}

const FOLDERS = ['', 'a/', 'a/b/', 'a-b/', 'c/'];
const SOURCE_FILES = FOLDERS.flatMap((folder) => ['x.ts', 'y.py', 'lib/z.ts'].map((name) => folder + name));
const glob = fc.constantFrom('**/*.ts', '*.py', 'a/**', '**', 'lib/*', 'b/**/*.py');
const agentFile = fc.oneof(
  fc.tuple(
    fc.constantFrom('AGENTS.md', 'AGENTS.override.md', 'CLAUDE.md', 'GEMINI.md', 'CONTEXT.md', '.claude/rules/all.md'),
    fc.oneof(
      fc.constantFrom('', 'The same.\n', 'Before.\n@AGENTS.md\nAfter.\n', 'Seen. <!-- unseen -->\n'),
      fc.nat().map((n) => `Rule ${n}.\n`),
    ),
  ),
  glob.map((g) => ['.claude/rules/some.md', `---\npaths: ["${g}"]\n---\nClaude ${g}\n`]),
  glob.map((g) => ['.cursor/rules/some.mdc', `---\nglobs: ${g}\n---\nCursor ${g}\n`]),
  glob.map((g) => ['.github/instructions/some.instructions.md', `---\napplyTo: "${g}"\n---\nCopilot ${g}\n`]),
  glob.map((g) => ['.kiro/steering/some.md', `---\ninclusion: fileMatch\nfileMatchPattern: "${g}"\n---\nKiro ${g}\n`]),
);

test('every agent, start folder and file gives what a trace of its own gives', () => {
  const trees = fc.array(fc.tuple(fc.constantFrom(...FOLDERS), agentFile), { minLength: 4, maxLength: 14 });
  const property = fc.property(trees, (files) => {
    const root = repository({
      ...Object.fromEntries(SOURCE_FILES.map((path) => [path, 'x\n'])),
      ...Object.fromEntries(files.map(([folder, [name, text]]) => [folder + name, text])),
    });
    const [data, workspace] = [dataOf(root), openRepository(root)];
    const readable = filesIn(data).filter(({ path }) => SOURCE_FILES.includes(path));
    expect(readable.map(({ path }) => path).sort()).toEqual(SOURCE_FILES.toSorted());
    // Gemini's note on a failed import names the file in full.
    const named = (loads) =>
      loads.map(({ path, text }) => [workspace.relative(path), text.replaceAll(root, '[repository]')]);
    for (const { path: folder, firstGroup, sessions } of data.folders) {
      const launch = { workspace, startFolder: folder === '.' ? root : workspace.absolute(folder) };
      const inside = readable.filter(({ path }) => folder === '.' || path.startsWith(`${folder}/`));
      for (const [i, agent] of AGENT_IDS.entries()) {
        expect(partsIn(data, sessions[i].start)).toEqual(named(trace(agent, launch).start));
        const shipped = inside.map(({ group }) => partsIn(data, data.lists[sessions[i].reads][group - firstGroup]));
        const traced = inside.map(({ path }) => named(trace(agent, launch, [workspace.absolute(path)]).onTouch));
        expect(shipped, `${agent} in ${folder}`).toEqual(traced);
      }
    }
  });
  fc.assert(property, { numRuns: 25 });
});

test('a text is stored once, however many agents and folders get it', () => {
  const packages = Object.fromEntries([1, 2, 3].map((n) => [`p${n}/AGENTS.md`, `Rule ${n}.\n`]));
  const data = dataOf(repository({ 'AGENTS.md': 'Mind the gap.\n', ...packages }));
  expect(JSON.stringify(data).match(/Mind the gap/g)).toHaveLength(1);
});

test('secrets are masked, even one that a cut splits or that is saved as UTF-16', () => {
  const other = `ghp_${noise(36, undefined, 'other')}`;
  const data = dataOf(
    repository({
      'AGENTS.md': `${'x'.repeat(32_768 - 30)}\nToken ${GITHUB_TOKEN}\n`,
      'a/CLAUDE.md': Buffer.from(`\ufeffToken ${other}\n`, 'utf16le'),
      [`a/${GITHUB_TOKEN}.txt`]: '',
    }),
  );
  const shipped = JSON.stringify(data).replaceAll('\\u0000', '');
  expect(shipped).toContain('Token [masked]');
  for (const secret of [GITHUB_TOKEN, other]) expect(shipped).not.toContain(secret.slice(4, 14));
});

test('nothing says where the repository lies', () => {
  const root = repository({ 'a/AGENTS.md': { symlink: '../../beside.md' }, 'style.md': 'Use tabs.\n' });
  const text = `Logs are in ${root}/logs.\n@style.md\n@../above.md\n@missing.md\n`;
  writeTree(root, { 'AGENTS.md': text, 'CLAUDE.md': text, 'GEMINI.md': text });
  const shipped = JSON.stringify(dataOf(root));
  expect(shipped).toContain('Logs are in [repository]/logs.');
  expect(shipped).not.toContain(parentOf(root));
});

test('a huge file is shown up to a stated limit', () => {
  const { texts } = dataOf(repository({ 'CLAUDE.md': 'Keep it short.\n'.repeat(50_000) }), ['claude']);
  expect(Math.max(...texts.map(({ length }) => length))).toBeLessThan(501_000);
  expect(texts.join()).toContain('[not shown: all after the first 500,000 characters]');
});
