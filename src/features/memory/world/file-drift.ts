import { groupBy } from '../../../text/collections.js';
import { counted, listed } from '../../../text/words.js';
import { hashesInPlay, type Snapshot } from '../format/recorded-state.js';
import type { Observation } from '../observation.js';
import type { Changes, FileChange } from './changes.js';
import { isInstructionFile } from './snapshot.js';

const INSTRUCTION_NEWS: Record<FileChange['kind'], string> = {
  added: 'added; read before you go on',
  changed: 'changed; read again',
  gone: 'removed',
  moved: 'moved; check that it is still loaded',
};

/** What has become of the files. Each file in play gets a line of its own, and the others share one. */
export function fileDrift(snapshot: Snapshot, changes: Changes, namedInNext: readonly string[]): Observation[] {
  const inPlay = hashesInPlay(snapshot);
  const groups = groupBy(changes.files, ({ path, to, isUntracked }) => {
    if (isInstructionFile(path) || (to !== undefined && isInstructionFile(to))) return 'instructions';
    if (inPlay.has(path) || namedInNext.includes(path)) return 'inPlay';
    return isUntracked ? 'untracked' : 'others';
  });
  const together = (
    status: Observation['status'],
    kind: Observation['kind'],
    members: readonly Pick<FileChange, 'path' | 'to'>[] | undefined,
    describe: (count: number, names: string) => string,
  ): Observation[] => {
    if (!members?.length) return [];
    const message = describe(members.length, listed(members.map(labelOf), 3));
    return [{ status, kind, message, paths: members.map(({ path }) => path) }];
  };
  const touched = new Set([...changes.files.map(({ path }) => path), ...changes.unreadable]);
  const intact = [...inPlay.keys()].filter((path) => !touched.has(path)).map((path) => ({ path }));
  const unreadable = changes.unreadable.map((path) => ({ path }));
  const isNamed = ({ path }: FileChange): number => Number(namedInNext.includes(path));
  return [
    ...[...groupBy(groups.get('instructions') ?? [], ({ kind }) => kind)].flatMap(([kind, members]) =>
      together('drift', 'instructions', members, (_, names) => `${names} ${INSTRUCTION_NEWS[kind]}`),
    ),
    ...(groups.get('inPlay') ?? []).sort((a, b) => isNamed(b) - isNamed(a)).map((it) => describe(it, isNamed(it) > 0)),
    ...together('drift', 'files', groups.get('others'), (n, names) => `${counted(n, 'other file')} changed: ${names}`),
    ...together('note', 'added', groups.get('untracked'), (n, names) => `${counted(n, 'untracked file')}: ${names}`),
    ...together('intact', 'files', intact, (n, names) => `${counted(n, 'file')} in play: ${names}`),
    ...together('unchecked', 'files', unreadable, (_, names) => `${names}: not readable inside the repository`),
  ];
}

function describe(change: FileChange, isNamedInNext: boolean): Observation {
  const { kind, path, to } = change;
  const message = labelOf(change) + (isNamedInNext ? ', named in your next step' : '');
  return { status: 'drift', kind, message, paths: to ? [path, to] : [path] };
}

function labelOf({ path, to }: Pick<FileChange, 'path' | 'to'>): string {
  return to ? `${path} → ${to}` : path;
}
