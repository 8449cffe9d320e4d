import { printableLine } from '../../text/printable.js';
import { isInside, nameOf, parentOf, resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { commandMatcher, wordsOfCommand } from './command-pattern.js';
import { usualProgramOf } from './command-spelling.js';
import { realPathOf } from './disk.js';
import { type Change, type Effects, type Git, type Run, SOME_FILE, UNKNOWN } from './effects.js';
import { guardedFileFinder } from './guarded-file.js';
import { guardNamedIn } from './mentions.js';
import { disarmedFile } from './own-files.js';
import { guardMatcher } from './path-pattern.js';
import { type CommandGuard, type Guard, isPathGuard, type PathGuard, type Store, subjectOf } from './store.js';

const ADVICE = 'Do not look for another way; if it is needed, ask the user.';
const LIFTING_GUARDS = 'agentbrief guard remove --write';

/** Why a call must be refused, in words for the model; undefined when no guard objects. */
export function refusalOf(disk: Workspace, { guards, hooks }: Store, effects: Effects, git: Git): string | undefined {
  const changes = effects.changes.filter(({ path }) => !path.startsWith(UNKNOWN));
  for (const guard of guards) {
    const fault = isPathGuard(guard) ? pathFault(disk, guard, changes, git) : commandFault(disk, guard, effects.runs);
    if (fault) return refusal(fault, guard.reason);
  }
  const doubt = doubtOf(guards, effects);
  if (doubt) return doubt;
  const ownFile = disarmedFile(disk, hooks, changes);
  if (ownFile) return refusal(`this change to ${ownFile} could turn the repository's guards off`);
  return commandFault(disk, { command: LIFTING_GUARDS }, effects.runs) && refusal('only the user may remove a guard');
}

/** What cannot be followed is refused if it names something guarded. */
function doubtOf(guards: readonly Guard[], { unread, changes }: Effects): string | undefined {
  if (unread.length === 0 && !changes.some(({ path }) => path.startsWith(UNKNOWN))) return undefined;
  const doubts = unread.map(({ text, cause }) => ({ guard: guardNamedIn(text, guards), cause }));
  for (const { path, only } of changes) {
    const tail =
      path.startsWith(UNKNOWN) && !only ? /^\/(?:\.\/)*(.+)/.exec(path.split(UNKNOWN).at(-1) ?? '')?.[1] : '';
    const guard = guards.find((it) => tail && isPathGuard(it) && !it.existingOnly && guardMatcher(it.path)(tail));
    doubts.push({ guard, cause: 'its folder is known only once it runs' });
  }
  const { guard, cause } = doubts.find((doubt) => doubt.guard) ?? {};
  const fault = guard && `this call cannot be followed (${cause}), and it names the guarded ${subjectOf(guard)}`;
  return fault && refusal(fault, guard?.reason, 'If it does nothing that is guarded, spell it more plainly.');
}

export function refusal(fault: string, reason?: string, advice = ADVICE): string {
  const because = reason ? ` Reason: ${reason.replace(/(?<![.!?])$/, '.')}` : '';
  const shown = fault.replace(new RegExp(`${SOME_FILE}\\d*|${UNKNOWN}`, 'g'), '*');
  return printableLine(`Refused by an agentbrief guard: ${shown}.${because} ${advice}`);
}

function pathFault(disk: Workspace, guard: PathGuard, changes: readonly Change[], git: Git): string | undefined {
  if (changes.length === 0) return undefined;
  const guardedFileOf = guardedFileFinder(
    disk,
    guard.path,
    (file, { sparesConflicts }) =>
      (!guard.existingOnly || isEstablished(disk, file, git)) && !(sparesConflicts && isInConflict(disk, file, git)),
  );
  for (const change of changes) {
    const file = guardedFileOf(change);
    if (file === undefined) continue;
    const fault = `${disk.relative(file) || '.'} must not be changed (${guard.path})`;
    return guard.existingOnly ? `${fault}, though you may add a new file there` : fault;
  }
  return undefined;
}

/** A file that is there, unless git shows that it is new: its author may go on editing it until it is committed. */
function isEstablished(disk: Workspace, path: string, git: Git): boolean {
  if (!disk.isFile(path)) return nameOf(path).startsWith(SOME_FILE);
  const { real } = disk.resolve(path);
  const isInCommit = git(parentOf(real), ['--literal-pathspecs', 'ls-tree', 'HEAD', '--', nameOf(real)]) !== '';
  return isInCommit || !isInside(real, disk.root) || disk.isIgnored(disk.relative(real));
}

function isInConflict(disk: Workspace, path: string, git: Git): boolean {
  return (
    disk.isFile(path) &&
    Boolean(git(parentOf(path), ['--literal-pathspecs', 'ls-files', '--unmerged', '--', nameOf(path)]))
  );
}

function commandFault(disk: Workspace, { command }: CommandGuard, runs: readonly Run[]): string | undefined {
  if (runs.length === 0) return undefined;
  const [program = '', script] = wordsOfCommand(command);
  // Most lines start none of the guarded programs, and need no matcher.
  const names = [program, script].map(usualProgramOf);
  if (!runs.some(({ words }) => names.includes(usualProgramOf(words[0])))) return undefined;
  const matches = commandMatcher(command);
  // A script of the repository is guarded at its path; another of the same name is not.
  const isSameScript = ({ words: [given = ''], cwd }: Run): boolean =>
    !/^(?:\.\/)?[^/.][^/]*\//.test(program) ||
    `${cwd}${given}`.includes(UNKNOWN) ||
    realPathOf(disk, resolvePath(cwd, given)) === realPathOf(disk, resolvePath(disk.root, program));
  return runs.some((run) => matches(run.words) && isSameScript(run)) ? `"${command}" must not be run` : undefined;
}
