import { expect, test } from 'vitest';
import { explainWhy } from '../../src/features/why/why.js';
import { context } from '../../src/library.js';
import { replaceSpans } from '../../src/text/lines.js';
import { openRepository } from '../../src/workspace/open.js';
import { runJson } from '../support/cli.js';
import { placesOf, reportsOf } from '../support/findings.js';
import { commitAll, repository, writeTree } from '../support/tree.js';

const PATH = '.agents/skills/ship/SKILL.md';
const skill = (description = 'Cuts a release.', more = '', name = 'ship') =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nTag it.\n`;

function why(tree, agent, path = PATH) {
  const workspace = openRepository(repository(tree));
  const { matches } = explainWhy({ workspace, startFolder: workspace.root }, [agent], path, (typed) =>
    workspace.absolute(typed),
  );
  return matches[0].agents[0].outcomes[0];
}

test('agents that drop a skill for one cause share a finding, and the others are not named', () => {
  const reports = reportsOf('unreachable', { [PATH]: skill('"Ship" it') }, ['codex', 'copilot', 'gemini']);
  expect(reports).toMatchObject([
    { line: 3, agents: ['codex', 'copilot'], message: expect.stringContaining('not valid YAML') },
  ]);
});

test.for([skill('Use when: shipping'), skill('Ships.', 'argument-hint: [tag]\n'), `\n${skill()}`])(
  'the fix makes it load: %j',
  (text) => {
    const [{ fixes }] = reportsOf('unreachable', { [PATH]: text }, ['copilot']);
    expect(placesOf('unreachable', { [PATH]: replaceSpans(text, fixes[0].edits) }, ['copilot'])).toEqual([]);
  },
);

test('Claude Code keeps a skill with broken front matter, and loses its description', () => {
  const tree = { '.claude/skills/ship/SKILL.md': skill('"Ship" it') };
  expect(placesOf('unreachable', tree)).toEqual([]);
  expect(placesOf('bad-front-matter', tree)).toEqual(['.claude/skills/ship/SKILL.md:3']);
});

test('a full list is one finding, and context shows what each entry costs', () => {
  const names = Array.from({ length: 20 }, (_, i) => `s${i + 10}`);
  const root = repository(
    Object.fromEntries(names.map((name) => [`.github/skills/${name}/SKILL.md`, skill('word '.repeat(200), '', name)])),
  );
  expect(reportsOf('truncated', root, ['copilot'])).toMatchObject([
    { file: '.github/skills/s23/SKILL.md', message: expect.stringContaining('6 other skills') },
  ]);
  const [{ onRequest }] = context({ cwd: root, user: false, agents: ['copilot'] }).agents;
  expect(onRequest.map(({ listing }) => listing.tokens > 100)).toEqual(names.map((_, i) => i < 13));
});

test('why says whether the agent takes the file, and else where it looks', () => {
  expect(why({ [PATH]: `\ufeff${skill()}` }, 'codex')).toMatchObject({
    arrives: 'never',
    message: expect.stringContaining('byte order mark'),
  });
  expect(why({ [PATH]: skill() }, 'claude').message).toContain('it looks for skills in .claude/skills');
  expect(why({ [PATH]: skill() }, 'gemini').message).toMatch(/in every session \(\d+ tokens\)/);
  const subagent = '.claude/agents/ship.md';
  expect(why({ [subagent]: skill() }, 'claude', subagent)).toMatchObject({ arrives: 'request', reason: 'subagent' });
});

test('context, map and diff show what the list costs at start', () => {
  const root = repository({ 'AGENTS.md': 'Use tabs.\n' });
  commitAll(root);
  writeTree(root, { [PATH]: skill() });
  const [context, map, diff] = ['context', 'map', 'diff'].map((name) => runJson(root, [name, '--agent', 'gemini']));
  const { tokens } = context.agents[0].onRequest[0].listing;
  expect(tokens).toBeGreaterThan(5);
  expect(map.folders[0].costs[0].listTokens).toBe(tokens);
  expect(diff.agents[0].lists).toEqual([{ folder: '.', before: 0, after: tokens }]);
});

test('a fault that Copilot meets in the CLI and in VS Code is one finding', () => {
  const root = repository({ '.github/instructions/ship.md': 'Tag it.\n' });
  const { findings } = runJson(root, ['check']);
  expect(findings).toMatchObject([{ rule: 'unreachable', agents: ['copilot', 'copilot-vscode'] }]);
});

test('a role that Codex finds through its config needs no name of its own', () => {
  const tree = { '.codex/agents/a.toml': 'model = "m"\n', '.codex/agents/b.toml': 'model = "n"\n' };
  const config = { '.codex/config.toml': '[agents.a]\ndescription = "Reviews."\nconfig_file = "agents/a.toml"\n' };
  expect(placesOf('bad-subagent', { ...tree, ...config }, ['codex'])).toEqual(['.codex/agents/b.toml:1']);
});
