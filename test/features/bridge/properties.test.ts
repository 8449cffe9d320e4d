import { existsSync, lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AGENT_IDS, type AgentId } from '../../../src/agents/ids.js';
import { hashOfText } from '../../../src/features/bridge/copies/mark.js';
import { mergeTexts } from '../../../src/features/bridge/copies/merge.js';
import { runCli } from '../../support/cli.js';
import { Dice } from '../../support/random/dice.js';
import { snapshot } from '../../support/snapshot.js';
import { git, repository, type Tree } from '../../support/tree.js';
import { alarms, alwaysRule, bridge, claudeRule, copilotRule, cursorRule, kiroRule, skill } from './support.js';

const SEEDS = Array.from({ length: Number(process.env.BRIDGE_SEEDS ?? 12) }, (_, i) => `bridge ${i}`);

/** Every line that a person wrote holds a word of its own. */
function randomTree(dice: Dice) {
  let count = 0;
  const lines = () => dice.several(1, 4, () => `- Keep to W${count++}W.\n`).join('');
  const tree: Tree = { 'pkg/src/a.ts': '', 'src/b.ts': '' };
  const oddities = (name: string) => [
    Buffer.from(`caf\xe9\n${lines()}`, 'latin1'),
    `\ufeff${lines().replaceAll('\n', '\r\n')}`,
    { symlink: name.includes('/') ? '../notes.md' : 'notes.md' },
    `See CLAUDE.md.\n${lines()}`,
  ];
  for (const at of ['', 'pkg/']) {
    tree[`${at}notes.md`] = lines();
    const shared = dice.chance(0.7) ? lines() : undefined;
    if (shared) tree[`${at}AGENTS.md`] = shared;
    for (const name of ['CLAUDE.md', 'GEMINI.md', ...(at ? [] : ['.github/copilot-instructions.md', '.cursorrules'])]) {
      const target = name.includes('/') ? '../AGENTS.md' : 'AGENTS.md';
      const bridges = shared
        ? [{ symlink: target }, `@${target}\n`, shared, shared + lines(), `@${target}\n\n${lines()}`]
        : [];
      if (dice.chance(0.4)) tree[at + name] = dice.pick([lines(), lines(), ...bridges, ...oddities(name)]);
    }
    for (const name of ['one', 'two']) {
      const [body, glob] = [lines(), dice.pick(['src/**', '**/*.ts', 'src/*.{ts,tsx}', '*.ts'])];
      const own = () => dice.pick([body, body, body + lines()]);
      const forms: [string, () => string][] = [
        [`.cursor/rules/${name}.mdc`, () => (dice.chance(0.4) ? alwaysRule(own()) : cursorRule(glob, own()))],
        [`.claude/rules/${name}.md`, () => (dice.chance(0.4) ? own() : claudeRule(glob, own()))],
        [`.github/instructions/${name}.instructions.md`, () => copilotRule(glob, own())],
        [`.kiro/steering/${name}.md`, () => (dice.chance(0.4) ? own() : kiroRule(glob, own()))],
      ];
      for (const [path, text] of forms) if (dice.chance(at ? 0.08 : 0.25)) tree[at + path] = text();
      const steps = lines();
      for (const home of ['.agents', '.claude', '.cursor'])
        if (dice.chance(at ? 0.05 : 0.2)) tree[`${at}${home}/skills/${name}/SKILL.md`] = skill(name, steps);
    }
  }
  const ignored = dice.pick(['', '', '', '.claude/', '.agents/', 'GEMINI.md', 'CLAUDE.md', '.vscode/']);
  const isIgnored = (path: string) => ignored !== '' && `/${path}`.includes(`/${ignored}`);
  const team = AGENT_IDS.filter(() => dice.chance(0.5));
  return {
    tree: { ...Object.fromEntries(Object.entries(tree).filter(([path]) => !isIgnored(path))), '.gitignore': ignored },
    team: (team.length > 0 ? team : ['claude']) as AgentId[],
  };
}

const wordsIn = (root: string) =>
  new Set(JSON.stringify(filesIn(root).map((path) => read(root, path))).match(/W\d+W/g));
const read = (root: string, path: string) => readFileSync(join(root, path), 'utf8');
const filesIn = (root: string) =>
  Object.keys(snapshot(root)).filter((path) => existsSync(join(root, path)) && lstatSync(join(root, path)).isFile());

test.each(SEEDS)('%s: no line is lost, a second run changes nothing, and no alarm names bridge', (seed) => {
  const dice = new Dice(seed);
  const { tree, team } = randomTree(dice);
  const [isNamed, links] = [dice.chance(0.7), dice.chance(0.8)];
  const root = repository(tree);
  if (!links) git(root, 'config', 'core.symlinks', 'false');
  const context = JSON.stringify({ team: isNamed && team, links, tree });
  const run = (move?: boolean) => bridge(root, isNamed ? team : undefined, { links, move });
  for (const round of [0, 1]) {
    const words = wordsIn(root);
    run();
    const naming = () =>
      alarms(root, isNamed ? team : undefined).filter(({ help }) => help.includes('agentbrief bridge'));
    let left = naming();
    if (left.some(({ help }) => help.includes('--move'))) {
      run(true);
      left = naming();
    }
    expect(
      left.map(({ rule, file, message }) => `${rule} ${file} ${message}`),
      context,
    ).toEqual([]);
    expect(wordsIn(root), context).toEqual(words);
    if (round > 0) break;
    for (const [i, path] of filesIn(root).entries()) {
      const line = `- Keep to W${1000 + i}W.\n`;
      const text = read(root, path);
      if (/W\d+W/.test(text) && !text.includes('\ufffd') && dice.chance(0.3))
        writeFileSync(join(root, path), dice.chance(0.5) ? text + line : text.replace('- Keep', `${line}- Keep`));
    }
  }
});

test.each(SEEDS.slice(0, 3))('%s: undo restores every byte', (seed) => {
  const { tree } = randomTree(new Dice(seed));
  const root = repository(tree);
  const before = snapshot(root);
  expect(bridge(root, AGENT_IDS, { move: true }).paths).not.toEqual([]);
  expect(runCli(root, ['undo']).status).toBe(0);
  expect(snapshot(root)).toEqual(before);
});

test('edits of passages that lie apart are merged, though only the hash of the ancestor is known', () => {
  const edits = fc.array(fc.constantFrom('none', 'ours', 'theirs', 'dropped by us', 'dropped by them'), {
    maxLength: 10,
  });
  fc.assert(
    fc.property(edits, (passages) => {
      const textOf = (changed: string[], dropped: string[]) =>
        passages
          .map((who, i) => `# ${i}\n${dropped.includes(who) ? '' : `${changed.includes(who) ? 'new' : 'old'} ${i}\n`}`)
          .join('');
      const [ours, theirs] = [textOf(['ours'], ['dropped by us']), textOf(['theirs'], ['dropped by them'])];
      const both = textOf(['ours', 'theirs'], ['dropped by us', 'dropped by them']);
      expect(mergeTexts(ours, theirs, hashOfText(textOf([], [])))).toBe(both);
    }),
    { seed: 1 },
  );
  expect(mergeTexts('a\nours\n', 'a\ntheirs\n', hashOfText('a\nold\n'))).toBeUndefined();
});
