import { isSample } from '../../agents/catalog.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import { maskWordsFrom } from '../../text/secrets.js';
import { closest, listed } from '../../text/words.js';
import { childOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type Definers, definersOf, projectFoldersOf, tasksNamedBy } from './definitions.js';
import type { CommandMention } from './mentions.js';
import { isScriptLike } from './names.js';
import { bestOf, type Lack, type Reference } from './runner.js';
import { RUNNER_BY_PROGRAM } from './runners.js';
import { folderNamer, isCoveredBy, startFoldersOf, wordsNear } from './start-folders.js';
import { stanceOf } from './wording.js';

export interface Fault {
  severity: 'error' | 'warning' | 'hint';
  message: string;
  help: string;
}

const MOST_NAMES_SHOWN = 8;

/** The scripts, targets and packages that a command names and no manifest within its reach defines. */
export function missingNamesOf(workspace: Workspace, file: InstructionFile, mention: CommandMention): Fault[] {
  return tasksNamedBy(workspace, mention)
    .map((reference) => judge(workspace, file, mention, reference))
    .filter((fault) => fault !== undefined);
}

function judge(
  workspace: Workspace,
  file: InstructionFile,
  mention: CommandMention,
  reference: Reference,
): Fault | undefined {
  const start = startFoldersOf(workspace, file.folders, mention, reference.directory);
  if (start.folders.some((folder) => reference.lookUp(workspace, folder) === 'found')) return undefined;
  const lack = bestOf(start.folders.map((folder) => reference.lookUp(workspace, folder)));
  if (typeof lack === 'string' || stanceOf(file.document, mention) !== 'instruction') return undefined;
  // A template's commands are those of the project that will be made from it.
  if (isSample(file.path) && !isSample(lack.manifest ?? '')) return undefined;

  const definers = reference.isPinned ? { sure: [], possible: [] } : definersOf(workspace, mention.program, reference);
  if (!start.isPinned && isMeantElsewhere(file, mention, definers, lack)) return undefined;

  const { noun, name } = reference;
  const { sure } = definers;
  const elsewhere =
    sure.length > 0
      ? `it is defined in ${listed(
          sure.map((folder) => `${folder || '.'}/`),
          3,
        )}; `
      : '';
  if (lack.manifest === undefined) {
    // A skill often lists the commands of several kinds of project.
    if (file.kind === 'skill') return undefined;
    const usual = RUNNER_BY_PROGRAM.get(mention.program)?.manifests[0] ?? '';
    if (!isMeantHere(workspace, mention, reference, childOf(start.folders[0] ?? '', usual))) return undefined;
    return {
      severity: 'warning',
      message: `${quoted(file, mention)} needs the ${noun} "${name}", which no ${usual} here defines`,
      help: `${elsewhere}name the command that does this now, or remove it`,
    };
  }
  const isProven =
    !lack.mayBeProgram && mention.form !== 'prose' && file.kind !== 'skill' && (start.isPinned || sure.length === 0);
  return {
    severity: isProven ? 'error' : 'warning',
    message: `${quoted(file, mention)}: ${lack.manifest} has no ${noun} "${name}"`,
    help: elsewhere + alternativesTo(reference, lack),
  };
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
function alternativesTo({ noun, name }: Reference, lack: Lack): string {
  const known = [...new Set(lack.known)];
  if (known.length === 0) return `correct the command, add the ${noun}, or remove the line`;
  const parts = new Set(name.split(/[-:_/]/));
  const likeness = (other: string): number => other.split(/[-:_/]/).filter((part) => parts.has(part)).length;
  const guess = closest(name, known);
  const ranked = known.sort((a, b) => Number(b === guess) - Number(a === guess) || likeness(b) - likeness(a));
  return `${guess === undefined ? '' : `did you mean "${guess}"? `}it has ${listed(ranked, MOST_NAMES_SHOWN)}`;
}
