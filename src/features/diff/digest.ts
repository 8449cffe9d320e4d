// A comparison, folded to what a reviewer has time for. The text and the Markdown both show this.
import type { ChangeKind } from '../../agents/delivery-changes.js';
import type { AgentId } from '../../agents/ids.js';
import { WHEN } from '../../edit/report-effects.js';
import { groupBy, sum, unique } from '../../text/collections.js';
import { compareText, counted, formatNumber, listed } from '../../text/words.js';
import type { Comparison } from './compare.js';
import type { TextChange, WordingChange } from './model.js';

/** Marks up a user's file or folder name. */
export type Quote = (name: string) => string;

/** Changes of one kind to text that nobody edited. The first is told in full. */
export interface SideEffect {
  agents: AgentId[];
  changes: [TextChange, ...TextChange[]];
}

interface Shared {
  agents: AgentId[];
  change: TextChange;
}

const KINDS: readonly ChangeKind[] = ['lost', 'doubled', 'retimed', 'gained', 'undoubled'];
const MOST_OF_A_KIND_APART = 3;
const MOST_ROWS = 8;
const MOST_CHARACTERS = 400;

export function sideEffectsOf(comparison: Comparison): SideEffect[] {
  const unedited = sharedChanges(comparison)
    .filter(({ change }) => !change.edited)
    .sort((a, b) => KINDS.indexOf(a.change.kind) - KINDS.indexOf(b.change.kind));
  const kinds = groupBy(unedited, ({ agents, change }) => `${agents} ${change.kind}`);
  return [...kinds.values()].flatMap(([first, ...rest]): SideEffect[] =>
    rest.length < MOST_OF_A_KIND_APART
      ? [first, ...rest].map(({ agents, change }) => ({ agents, changes: [change] }))
      : [{ agents: first.agents, changes: [first.change, ...rest.map(({ change }) => change)] }],
  );
}

export function describeSideEffect({ agents, changes }: SideEffect, quote: Quote): string {
  const [{ kind, path, line, lines, tokens, timing, files }] = changes;
  const startFolders = foldersOf(changes.filter((change) => change.path === path));
  const text = `${counted(lines, 'line')} (${counted(tokens, 'token')}) from ${quote(`${path}:${line}`)}`;
  const s = agents.length === 1 ? 's' : '';
  const predicates: Record<ChangeKind, string> = {
    lost: `no longer get${s} ${text}`,
    doubled: `now get${s} ${text} twice`,
    retimed: `now get${s} ${text} ${WHEN[timing]}`,
    gained: `now get${s} ${text}`,
    undoubled: `no longer get${s} ${text} twice`,
  };
  const where = startFolders.includes('.') ? '' : `, when started in ${foldersText(startFolders, quote)}`;
  const examples = files && listed(files.examples.map(quote));
  const some = files
    ? ` for ${counted(files.count, 'file')} (${files.count > files.examples.length ? 'such as ' : ''}${examples})`
    : '';
  return `${listed(agents)} ${predicates[kind]}${some}${where}`;
}

export function describeCause({ kind, cause }: TextChange): string | undefined {
  return cause && (kind === 'lost' ? cause : `until now: ${cause}`);
}

export function describeOthers({ changes: [first, ...rest] }: SideEffect, quote: Quote): string | undefined {
  const paths = unique(rest.map(({ path }) => path)).filter((path) => path !== first.path);
  if (paths.length === 0) return undefined;
  const folders = foldersOf([first, ...rest]);
  const where = folders.includes('.') ? '' : `, from ${counted(folders.length, 'start folder')} in all`;
  return `likewise ${counted(paths.length, 'more file')}${where}: ${listed(paths.map(quote), 3)}`;
}

function foldersOf(changes: readonly TextChange[]): string[] {
  return unique(changes.flatMap(({ startFolders }) => startFolders));
}

/** What happened, where, and whom it reaches, as in "Removed prohibition at AGENTS.md:3, for codex everywhere". */
export function describeWording(change: WordingChange, quote: Quote): string {
  const { kind, prohibition, path, line, agents, folders, patterns } = change;
  const what = `${kind.replace(/^./, (first) => first.toUpperCase())}${prohibition ? ' prohibition' : ''}`;
  const inFolders = folders.includes('.') ? 'everywhere' : `in ${foldersText(folders, quote)}`;
  return `${what} at ${quote(`${path}:${line}`)}, for ${listed(agents)} ${patterns ? `in ${listed(patterns.map(quote), 2)}` : inFolders}`;
}

export function isAlarming({ kind, prohibition }: WordingChange): boolean {
  return kind === 'weakened' || (kind === 'removed' && prohibition);
}

/** The old words and the new ones, as far as there are any, each with its sign. */
export function wordsOf({ before, after }: WordingChange): [sign: '−' | '+', words: string][] {
  const shortened = (words: string): string =>
    words.length > MOST_CHARACTERS ? `${words.slice(0, MOST_CHARACTERS)}…` : words;
  return (
    [
      ['−', before === after ? undefined : before],
      ['+', after],
    ] as const
  ).flatMap(([sign, words]) => (words === undefined ? [] : [[sign, shortened(words)]]));
}

/** A heading and a row for each edited file; nothing when there is none. */
export function editTable(comparison: Comparison, quote: Quote): string[][] {
  const perAgent = comparison.agents.flatMap(({ agent, changes }) => {
    const edits = changes.filter(({ edited }) => edited);
    return [...groupBy(edits, ({ path }) => path)].map(([path, ofFile]) => {
      // From different start folders more or less of one edit may arrive.
      const most = (...kinds: ChangeKind[]): number =>
        Math.max(0, ...ofFile.filter(({ kind }) => kinds.includes(kind)).map(({ tokens }) => tokens));
      const [gained, lost] = [most('gained', 'doubled'), most('lost', 'undoubled')];
      const notes = [
        ofFile.some(({ kind }) => kind === 'doubled') ? ['twice'] : [],
        ofFile.filter(({ kind }) => kind === 'retimed').map(({ timing }) => `now ${WHEN[timing]}`),
      ].flat();
      const amounts = [gained > 0 ? signed(gained) : [], lost > 0 ? signed(-lost) : [], unique(notes)].flat();
      return { agent, path, weight: gained + lost, amount: amounts.join(' ') };
    });
  });
  const rows = [...groupBy(perAgent, ({ path, amount }) => `${path}\0${amount}`).values()]
    .sort(([a], [b]) => b.weight - a.weight || compareText(a.path, b.path))
    .map((group) => ({ ...group[0], agents: group.map(({ agent }) => agent).join(', ') }));
  if (rows.length === 0) return [];
  const hidden = unique(rows.slice(MOST_ROWS).map(({ path }) => path)).length;
  return [
    ['Edited file', 'Tokens', 'Reaches'],
    ...rows.slice(0, MOST_ROWS).map(({ path, amount, agents }) => [quote(path), amount, agents]),
    ...(hidden > 0 ? [[`and ${counted(hidden, 'more file')}`, '', '']] : []),
  ];
}

/** A heading and a row for each set of start folders whose cost has changed alike; nothing when there is none. */
export function costTable({ agents }: Comparison, quote: Quote): string[][] {
  const affected = agents.filter(({ folders, lists }) => folders.length + lists.length > 0);
  if (affected.length === 0) return [];
  const deltas = affected.map(({ folders }) => new Map(folders.map((one) => [one.folder, one.after - one.before])));
  const deltasIn = (folder: string): number[] => deltas.map((ofAgent) => ofAgent.get(folder) ?? 0);
  const weightOf = ([folder]: [string, ...string[]]): number =>
    folder === '.' ? Number.MAX_SAFE_INTEGER : sum(deltasIn(folder).map(Math.abs));
  const folders = unique(deltas.flatMap((ofAgent) => [...ofAgent.keys()])).sort(rootFirst);
  const groups = [...groupBy(folders, (folder) => deltasIn(folder).join()).values()];
  groups.sort((a, b) => weightOf(b) - weightOf(a));
  const hidden = groups.slice(MOST_ROWS).flat().length;
  // Of the shallowest start folder where it changes.
  const listDeltas = affected.map(({ lists: [first] }) => (first ? first.after - first.before : 0));
  return [
    ['Tokens at start in', ...affected.map(({ agent }) => agent)],
    ...groups.slice(0, MOST_ROWS).map((group) => [foldersText(group, quote), ...deltasIn(group[0]).map(signed)]),
    ...(hidden > 0 ? [[`and ${counted(hidden, 'more folder')}`, ...affected.map(() => '')]] : []),
    ...(listDeltas.some(Boolean) ? [['the list of skills and subagents', ...listDeltas.map(signed)]] : []),
  ];
}

function sharedChanges({ agents }: Comparison): Shared[] {
  const all = agents.flatMap(({ agent, changes }) => changes.map((change) => ({ agent, change })));
  const groups = groupBy(all, ({ change: { startFolders, ...rest } }) =>
    JSON.stringify([rest, startFolders.includes('.') || startFolders]),
  );
  return [...groups.values()].map((group) => ({ agents: group.map(({ agent }) => agent), change: group[0].change }));
}

function foldersText(folders: readonly string[], quote: Quote): string {
  const names = folders.map((folder) => (folder === '.' ? 'the root' : quote(`${folder}/`)));
  return listed(names, names.length > 2 ? 1 : 2);
}

function rootFirst(a: string, b: string): number {
  return Number(b === '.') - Number(a === '.') || compareText(a, b);
}

function signed(value: number): string {
  return value === 0 ? '0' : `${value > 0 ? '+' : '−'}${formatNumber(Math.abs(value))}`;
}
