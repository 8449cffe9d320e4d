import { isSample } from '../../agents/catalog.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import { unique } from '../../text/collections.js';
import { maskWordsFrom } from '../../text/secrets.js';
import { closest, listed } from '../../text/words.js';
import { childOf, spellingsOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isPortable } from '../audience.js';
import { referencesOf } from '../extract.js';
import type { Placed } from '../wording.js';
import { isBorrowedSkill } from './borrowed-skills.js';
import { type Definers, definersOf, projectFoldersOf, tasksNamedBy } from './definitions.js';
import { type ParseFailure, parseFailureOf } from './manifest-files.js';
import type { CommandMention } from './mentions.js';
import { isScriptLike } from './names.js';
import { bestOf, type Lack, type Reference } from './runner.js';
import { RUNNER_BY_PROGRAM } from './runners.js';
import { folderNamer, isCoveredBy, startFoldersOf, wordsNear } from './start-folders.js';
import { isForAnotherRepository, stanceOf } from './wording.js';

export interface Fault {
  severity: 'error' | 'warning' | 'hint';
  message: string;
  help: string;
}

const MOST_NAMES_SHOWN = 8;

/** A script, target or package that a command names and no manifest within its reach defines. */
export interface MissingTask {
  file: InstructionFile;
  command: CommandMention;
  /** The name within the command, where it is written as it is. */
  mention: Placed;
  name: string;
  /** The files that would define it. Where there is none, all that there could be. */
  manifests: string[];
  /** The names that do exist, and the one that it may be a slip for. */
  known: string[];
  guess: string | undefined;
  fault: Fault;
  /** It is given as no example, and under no condition. */
  isInstruction: boolean;
  /** The text gives it as working here, so that it is stale even if history never saw it. */
  isClaimed: boolean;
}

export function missingTasksIn(workspace: Workspace, file: InstructionFile): MissingTask[] {
  const { commands } = referencesOf(file.document);
  if (commands.length === 0 || isBorrowedSkill(workspace, file)) return [];
  return commands.flatMap((command) =>
    tasksNamedBy(workspace, command).flatMap((reference) => missingTaskOf(workspace, file, command, reference) ?? []),
  );
}

/** The manifests that a file's commands need and that do not parse. */
export function brokenManifestsFor(workspace: Workspace, file: InstructionFile): ParseFailure[] {
  const paths = referencesOf(file.document).commands.flatMap((command) =>
    tasksNamedBy(workspace, command).flatMap((reference) => {
      const { folders } = startFoldersOf(workspace, file.folders, command, reference.directory);
      const lookup = folders[0] === undefined ? undefined : reference.lookUp(workspace, folders[0]);
      return lookup === 'unknown' ? manifestsIn(folders, command) : [];
    }),
  );
  return unique(paths).flatMap((path) => parseFailureOf(workspace, path) ?? []);
}

function manifestsIn(folders: readonly string[], { program }: CommandMention): string[] {
  return folders.flatMap(
    (folder) => RUNNER_BY_PROGRAM.get(program)?.manifests.map((name) => childOf(folder, name)) ?? [],
  );
}

function missingTaskOf(
  workspace: Workspace,
  file: InstructionFile,
  command: CommandMention,
  reference: Reference,
): MissingTask | undefined {
  const start = startFoldersOf(workspace, file.folders, command, reference.directory);
  if (start.folders.some((folder) => reference.lookUp(workspace, folder) === 'found')) return undefined;
  const lack = bestOf(start.folders.map((folder) => reference.lookUp(workspace, folder)));
  const stance = stanceOf(file.document, command);
  if (typeof lack === 'string' || stance === 'denied') return undefined;
  // A template's commands are those of the project that will be made from it.
  if (isSample(file.path) && !isSample(lack.manifest ?? '')) return undefined;

  const { noun, name } = reference;
  const definers = reference.isPinned ? { sure: [], possible: [] } : definersOf(workspace, command.program, reference);
  const { sure } = definers;
  const usual = RUNNER_BY_PROGRAM.get(command.program)?.manifests[0] ?? '';
  const isElsewhere = !start.isPinned && isMeantElsewhere(file, command, definers, lack);
  // A section that names the folder which now has the script is still right.
  if (isElsewhere && sure.some(folderNamer(wordsNear(file.document, command)))) return undefined;
  // A skill often lists the commands of several kinds of project.
  const isHere =
    lack.manifest !== undefined ||
    (!isPortable(file) && isMeantHere(workspace, command, reference, childOf(start.folders[0] ?? '', usual)));
  const isProven =
    lack.manifest !== undefined &&
    !lack.mayBeProgram &&
    command.form !== 'prose' &&
    !isPortable(file) &&
    (start.isPinned || sure.length === 0);
  const elsewhere =
    sure.length > 0
      ? `it is defined in ${listed(
          sure.map((folder) => `${folder || '.'}/`),
          3,
        )}; `
      : '';
  const known = unique(lack.known);
  const guess = closest(name, known);
  const fault: Fault = {
    severity: isProven ? 'error' : 'warning',
    message:
      lack.manifest === undefined
        ? `${quoted(file, command)} needs the ${noun} "${name}", which no ${usual} here defines`
        : `${quoted(file, command)}: ${lack.manifest} has no ${noun} "${name}"`,
    help:
      elsewhere +
      (lack.manifest === undefined
        ? 'name the command that does this now, or remove it'
        : alternativesTo(reference, known, guess)),
  };
  const isInstruction = stance === 'instruction';
  const isClaimed = isInstruction && isHere && !isElsewhere && !isForAnotherRepository(file.document, command);
  const possible = manifestsIn(start.folders, command);
  const manifests =
    lack.manifest === undefined
      ? possible
      : unique([lack.manifest, ...possible.filter((path) => workspace.index.has(path))]);
  return {
    file,
    command,
    mention: placeOf(name, file, command),
    name,
    manifests,
    known,
    guess,
    fault,
    isInstruction,
    isClaimed,
  };
}

function placeOf(name: string, { document }: InstructionFile, { start, end, block, form }: CommandMention): Placed {
  const at = document.text.slice(start, end).search(new RegExp(`(?<=[\\s="'])${spellingsOf(name)}(?![^\\s"'])`));
  const span = at < 0 ? { start, end } : { start: start + at, end: start + at + name.length };
  return { ...span, block, form: form === 'prose' ? form : 'shell' };
}

/** Whether a folder that defines the name is one that the document speaks for, or names near the command. */
function isMeantElsewhere(
  file: InstructionFile,
  mention: CommandMention,
  { sure, possible }: Definers,
  lack: Lack,
): boolean {
  if (sure.length + possible.length === 0) return false;
  // One catch-all makefile in docs/ must not excuse every target that the root's makefile lacks.
  const trusted = lack.manifest === undefined ? [...sure, ...possible] : sure;
  if (trusted.some((folder) => isCoveredBy(file.folders, folder))) return true;
  return [...sure, ...possible].some(folderNamer(wordsNear(file.document, mention)));
}

/** Without any manifest, `task add` may be another program, and `make it` a phrase. */
function isMeantHere(
  workspace: Workspace,
  { program }: CommandMention,
  { name }: Reference,
  manifest: string,
): boolean {
  if (workspace.isIgnored(manifest)) return false;
  if (projectFoldersOf(workspace, program).length > 0) return true;
  const isSoftware = [...RUNNER_BY_PROGRAM.keys()].some((other) => projectFoldersOf(workspace, other).length > 0);
  return isSoftware && isScriptLike(name) && workspace.index.sealedFolders.size === 0;
}

export function quoted({ document }: InstructionFile, { start, end }: CommandMention): string {
  const text = maskWordsFrom(document, document.text.slice(start, end)).replace(/(?:\\?\s)+/g, ' ');
  return `\`${text.length > 60 ? `${text.slice(0, 59)}…` : text}\``;
}

/** The names that do exist, those that resemble the missing one first. */
function alternativesTo({ noun, name }: Reference, known: readonly string[], guess: string | undefined): string {
  if (known.length === 0) return `correct the command, add the ${noun}, or remove the line`;
  const parts = new Set(name.split(/[-:_/]/));
  const likeness = (other: string): number => other.split(/[-:_/]/).filter((part) => parts.has(part)).length;
  const ranked = known.toSorted((a, b) => Number(b === guess) - Number(a === guess) || likeness(b) - likeness(a));
  return `${guess === undefined ? '' : `did you mean "${guess}"? `}it has ${listed(ranked, MOST_NAMES_SHOWN)}`;
}
