import { describeFiles, describeFolders } from '../../edit/report-effects.js';
import { groupBy, unique } from '../../text/collections.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { tableLines } from '../../text/table.js';
import { counted, listed } from '../../text/words.js';
import type { Choice, Trial } from './choose.js';
import { ANY_SUBFOLDER, type Gap, withoutEchoes } from './gaps.js';
import type { Bridging } from './plan.js';
import type { Strategy } from './strategies.js';

type Gaps = [Gap, ...Gap[]];

const STRATEGY_NAMES: Record<Strategy, string> = {
  none: 'no bridge',
  symlink: 'symlinks',
  import: 'import stubs',
  settings: 'settings',
};

const STRATEGY_EFFECTS: Record<Strategy, string> = {
  none: 'reads AGENTS.md by itself, with no bridge',
  symlink: 'gets AGENTS.md through symlinks',
  import: 'gets AGENTS.md through import stubs',
  settings: 'gets AGENTS.md through its settings',
};

/** What was chosen and, with `explain`, why the other strategies were not. */
export function bridgeSummary({ moved, choices, resources }: Bridging, paint: Paint, explain = false): string[] {
  const rows = choices.flatMap((choice) => [
    [choice.agent, STRATEGY_EFFECTS[choice.strategy]],
    ...(explain ? passedOver(choice) : []).map((trial) => ['', paint.dim(describeTrial(trial))]),
  ]);
  for (const { agent, path, entry, replacements } of resources) {
    const kept =
      replacements.length > 0 ? `, and names the ${counted(replacements.length, 'other file')} it matched` : '';
    rows.push([agent, printableLine(`${path} drops ${entry}, which doubles what it inherits${kept}`)]);
  }
  const moves =
    moved.length > 0 ? [`The text of ${describeFiles(moved.map(({ from }) => from))} moves to AGENTS.md.`] : [];
  return [...moves, ...tableLines(rows)];
}

/** What is left, with the fix where there is one. */
export function bridgeNotes(bridging: Bridging, paint: Paint): string[] {
  const { left, samples, loneFiles, unmovable, falseLinks, garbled } = bridging;
  const rows = foldGaps(left).flatMap((gaps) => {
    const advice = adviceOn(gaps[0]);
    return [[`  ${gaps[0].agent}`, describeGaps(gaps)], ...(advice ? [['', paint.dim(printableLine(advice))]] : [])];
  });
  const noteOn = (paths: readonly string[], words: (files: string) => string): string[] =>
    paths.length > 0 ? [words(describeFiles(paths))] : [];
  return [
    ...(rows.length > 0 ? [paint.yellow('What is left:'), ...tableLines(rows)] : []),
    ...noteOn(garbled, (files) => `Agents cannot read UTF-16; save ${files} as UTF-8.`),
    ...noteOn(falseLinks, (files) => `git takes ${files} for a link; run "git rm --cached" on it before "git add".`),
    ...noteOn(loneFiles, (files) => `No AGENTS.md stands beside ${files}; --move shares that text with every agent.`),
    ...noteOn(unmovable, (files) => `${files} cannot move while git ignores AGENTS.md; take it out of .gitignore.`),
    ...noteOn(samples, (files) => `Left alone, as samples or ignored in the config: ${files}.`),
  ];
}

export function nothingToBridge({ sources, left, mismatches, loneFiles, unmovable }: Bridging): string {
  if (sources === 0 && loneFiles.length + unmovable.length > 0) return 'Nothing to do: there is no AGENTS.md.';
  if (left.length > 0 || mismatches.some(({ agents }) => agents.length > 0))
    return 'Nothing to do: no change here would deliver more.';
  if (sources === 0)
    return 'Nothing to do: no agent misses anything, but there is no AGENTS.md. "agentbrief init" writes one.';
  return 'Nothing to do: every AGENTS.md, rule and skill reaches each of these agents exactly once.';
}

export function bridgeJson({ moved, choices, resources, left, samples, falseLinks }: Bridging): object {
  const gapsJson = (gaps: readonly Gap[]): object[] =>
    foldGaps(gaps).map((group) => ({
      agent: group[0].agent,
      kind: group[0].kind,
      files: unique(group.map(({ path }) => path)),
      startFolders: unique(group.map(({ startFolder }) => startFolder || '.')),
      onlyOnThisMachine: group[0].isLocal ?? false,
      message: describeGaps(group),
      help: adviceOn(group[0]),
    }));
  const bridges = choices.map((choice) => ({
    agent: choice.agent,
    strategy: choice.strategy,
    passedOver: passedOver(choice).map((trial) => ({ strategy: trial.strategy ?? null, reason: describeTrial(trial) })),
  }));
  return { bridges, moved, resources, left: gapsJson(left), samples, falseLinks };
}

/** One trial for each other strategy. Where a strategy has several layouts, the last is the most thorough. */
function passedOver({ strategy, passedOver: trials }: Choice): Trial[] {
  const others = trials.filter((trial) => trial.strategy !== strategy && (trial.harms || trial.gaps.length > 0));
  return [...new Map(others.map((trial) => [trial.strategy, trial])).values()];
}

function describeTrial({ strategy, gaps, harms }: Trial): string {
  const name = strategy ? `with ${STRATEGY_NAMES[strategy]}` : 'as it is';
  if (harms) return `${name}, ${harms} would lose text`;
  const [worst] = foldGaps(withoutEchoes(gaps)).sort((a, b) => b.length - a.length);
  return worst ? `${name}, ${worst[0].agent} ${describeGaps(worst)}` : name;
}

/** One group for each agent and cause, however many files and folders it touches. */
function foldGaps(gaps: readonly Gap[]): Gaps[] {
  const keyOf = ({ agent, kind, place, cause, isLocal }: Gap): string =>
    [agent, kind, isLocal, kind === 'missed' && !cause && place].join();
  return [...groupBy(gaps, keyOf).values()];
}

function describeGaps(gaps: Gaps): string {
  const [{ kind, isLocal }] = gaps;
  const files = describeFiles(unique(gaps.map(({ path }) => path)));
  const what = { missed: `misses ${files}`, doubled: `gets ${files} twice`, cut: `gets only part of ${files}` }[kind];
  const folders = unique(gaps.map(({ startFolder }) => startFolder));
  const named = folders.filter((folder) => !folder.endsWith(ANY_SUBFOLDER));
  const isEverySubfolder = folders.includes(ANY_SUBFOLDER);
  let where = named.length > 0 ? describeFolders(named) : 'a subfolder';
  if (isEverySubfolder) where = listed([...(folders.includes('') ? ['the root'] : []), 'any subfolder']);
  return `${what} when started in ${where}${isLocal ? ', on this machine' : ''}`;
}

function adviceOn({ kind, path, place, cause, help }: Gap): string | undefined {
  if (kind === 'doubled') return `"agentbrief why ${path}" shows both ways by which it arrives`;
  // The models' fixes may name this very command.
  if (cause) return help && !help.includes('agentbrief bridge') ? `${cause}; ${help}` : cause;
  return place === 'here' ? undefined : `it loads no such file from ${place} its start folder`;
}
