import type { Timing } from '../agents/delivery.js';
import type { AgentChanges, ChangeKind, DeliveryChange } from '../agents/delivery-changes.js';
import { groupBy, remembered, sum, unique } from '../text/collections.js';
import type { Paint } from '../text/paint.js';
import { printableLine } from '../text/printable.js';
import { tableLines } from '../text/table.js';
import { counted, formatRoughly, listed } from '../text/words.js';
import type { Edit } from '../workspace/edited-source.js';
import { actionOf } from './report-diff.js';

const ORDER: ChangeKind[] = ['lost', 'doubled', 'gained', 'undoubled', 'retimed'];
export const WHEN: Record<Timing, string> = { start: 'at start', read: 'after a read', request: 'on request' };

/** "This creates a and b, and removes c." */
export function describeEdits(edits: readonly Edit[]): string {
  const byAction = groupBy(edits, actionOf);
  const clauses = (['create', 'change', 'remove'] as const).flatMap((action) => {
    const paths = byAction.get(action)?.map(({ path }) => path);
    if (!paths) return [];
    return `${action}s ${edits.length > 3 ? counted(paths.length, 'file') : describeFiles(paths)}`;
  });
  return `This ${edits.length > 3 ? listed(clauses) : clauses.join(', and ')}.`;
}

/** What each agent gains and loses, with one line for each kind of change. */
export function effectLines(effects: readonly AgentChanges[], paint: Paint): string[] {
  const rows = effects.flatMap(({ agent, changes, startTokens }) => {
    const { rest, respelled } = withoutRespellings(changes);
    const sorted = rest.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
    const groups = groupBy(sorted, groupOf);
    const sentences = [...groups.values()].map((group) => describe(group, paint));
    if (respelled > 0) sentences.push(`gets ${counted(respelled, 'line')} with paths rewritten`);
    const [before, after] = [formatRoughly(startTokens.before), formatRoughly(startTokens.after)];
    if (before !== after) sentences.push(paint.dim(`starts at the root with about ${after} tokens, from ${before}`));
    if (sentences.length === 0) sentences.push(paint.dim('is told the same as before'));
    return sentences.map((sentence, i) => [i === 0 ? agent : '', sentence]);
  });
  return tableLines(rows);
}

export function effectsJson(effects: readonly AgentChanges[]): object[] {
  return effects.map(({ changes, ...rest }) => ({
    ...rest,
    changes: changes.map(({ lines, startFolders, ...change }) => ({
      ...change,
      lines: lines.length,
      startFolders: startFolders.map((folder) => folder || '.'),
    })),
  }));
}

/** "the root and pkg/", or "the root, a/ and 998 more". */
export function describeFolders(folders: readonly string[]): string {
  const names = folders.toSorted().map((folder) => (folder === '' ? 'the root' : `${printableLine(folder)}/`));
  return listed(names, names.length > 3 ? 2 : 3);
}

export function describeFiles(paths: readonly string[]): string {
  return listed(paths.toSorted((a, b) => a.length - b.length).map(printableLine), paths.length > 3 ? 2 : 3);
}

/** A loss from the root is kept apart from one in some folders only, and a skill from what arrives unasked. */
function groupOf({ kind, timing, startFolders }: DeliveryChange): string {
  if (kind === 'lost') return `lost ${startFolders.includes('')}`;
  if (kind === 'gained' && timing === 'request') return 'offered';
  return kind === 'retimed' ? timing : kind;
}

/** A line that goes and comes back with only the way to a file changed is neither lost nor gained. */
function withoutRespellings(changes: readonly DeliveryChange[]): { rest: DeliveryChange[]; respelled: number } {
  const known = new Map<string, string>();
  const gistOf = (line: string): string => remembered(known, line, () => withoutFolders(line));
  const gistsOf = (wanted: ChangeKind): Map<string, Set<string>[]> => {
    const gists = new Map<string, Set<string>[]>();
    for (const { lines, startFolders } of changes.filter(({ kind }) => kind === wanted)) {
      const folders = new Set(startFolders);
      for (const line of lines) remembered(gists, gistOf(line), () => []).push(folders);
    }
    return gists;
  };
  if (!changes.some(({ kind }) => kind === 'lost')) return { rest: [...changes], respelled: 0 };
  const [lost, gained] = [gistsOf('lost'), gistsOf('gained')];
  const respelled = new Set<string>();
  const rest = changes.flatMap((change) => {
    if (change.kind !== 'lost' && change.kind !== 'gained') return change;
    const opposite = change.kind === 'lost' ? gained : lost;
    const isPaired = (line: string): boolean => {
      const sets = opposite.get(gistOf(line)) ?? [];
      return change.startFolders.every((folder) => sets.some((folders) => folders.has(folder)));
    };
    if (change.kind === 'lost') for (const line of change.lines.filter(isPaired)) respelled.add(line);
    const lines = change.lines.filter((line) => !isPaired(line));
    return lines.length > 0 ? { ...change, lines } : [];
  });
  return { rest, respelled: respelled.size };
}

function withoutFolders(line: string): string {
  return line.replace(/[\p{L}\p{N}_.%/-]+#?/gu, (word) =>
    word.endsWith('.md#') ? '#' : word.slice(word.lastIndexOf('/') + 1),
  );
}

function describe(group: [DeliveryChange, ...DeliveryChange[]], paint: Paint): string {
  const [{ kind, timing }] = group;
  const byFile = groupBy(group, ({ path }) => path);
  const count = sum([...byFile.values()].map((changes) => new Set(changes.flatMap(({ lines }) => lines)).size));
  const text = `${counted(count, 'line')} of ${describeFiles([...byFile.keys()])}`;
  const folders = unique(group.flatMap(({ startFolders }) => startFolders));
  const where = folders.includes('') ? '' : `, when started in ${describeFolders(folders)}`;
  const sentences: Record<ChangeKind, string> = {
    lost: `${paint.red('loses')} ${text}`,
    doubled: `gets ${text} ${paint.yellow('twice')}`,
    gained: `${paint.green('gains')} ${text}${timing === 'request' ? ` ${WHEN.request}` : ''}`,
    undoubled: `no longer gets ${text} twice`,
    retimed: `now gets ${text} ${WHEN[timing]}`,
  };
  return sentences[kind] + where;
}
