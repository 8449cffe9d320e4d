import { Absences } from '../../agents/absence.js';
import { catalogOf } from '../../agents/catalog.js';
import type { Launch, Skip, Trace } from '../../agents/model.js';
import { INSTRUCTION_NAMES, INSTRUCTION_STEMS } from '../../agents/names.js';
import { ofAllAgents } from '../../agents/registry.js';
import { isArrival } from '../../agents/trace.js';
import { unique } from '../../text/collections.js';
import { childOf, foldersBetween, parentOf } from '../../workspace/paths.js';

const LOOK_ALIKE = new RegExp(`^(?:AGENT|${INSTRUCTION_STEMS})(?:\\.local|\\.override)?\\.md$`);
// Where people put a personal file, rightly or not.
const HOME_FOLDERS = ['', '.agents', ...ofAllAgents(({ files }) => files.userFolder)];

/** The files that someone may expect an agent to read: the repository's, and ignored or personal ones near the session. */
export function candidatesOf({ workspace, startFolder }: Launch, reads: readonly string[]): string[] {
  const { root, user } = workspace;
  const folders = unique([
    ...[startFolder, ...reads.map(parentOf)].flatMap((folder) => foldersBetween(root, folder)),
    ...(user ? HOME_FOLDERS.map((folder) => childOf(user.home, folder)) : []),
  ]);
  return unique([
    ...catalogOf(workspace).flatMap(({ path, kind }) => (kind === 'settings' ? [] : workspace.absolute(path))),
    ...folders.flatMap((folder) =>
      workspace
        .list(folder)
        .toSorted()
        .flatMap((name) => (LOOK_ALIKE.test(name) || INSTRUCTION_NAMES.includes(name) ? childOf(folder, name) : [])),
    ),
  ]);
}

/** Every file that the session passes over or might be expected to load, once, with the reason. */
export function nearMissesOf(launch: Launch, session: Trace, reads: readonly string[]): Skip[] {
  const loads = [...session.start, ...session.onTouch].filter(isArrival);
  const present = new Set([...loads, ...session.onRequest].map(({ path }) => path));
  const absences = new Absences(launch, session);
  const paths = [...session.skipped, ...session.scoped].map(({ path }) => path);
  return unique([...paths, ...candidatesOf(launch, reads)])
    .filter((path) => !present.has(path))
    .map((path) => absences.explain(path));
}
