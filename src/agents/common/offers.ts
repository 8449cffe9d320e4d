// Skills, subagents and prompt files: an agent finds them, takes or drops each, and lists some of them to the model.
import type { Replacement } from '../../text/lines.js';
import { childOf, nameOf, parentOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Fault, Listing, Load, Remarks, Skip } from '../model.js';
import { oncePerPath } from './cache.js';
import { emptySkip, isBlank } from './candidates.js';

export interface Offer {
  /** Of two with one name the first wins. Absent where both are kept. */
  name?: string | undefined;
  /** Absent for one that the model is not told of. */
  listing?: Listing | undefined;
  faults?: Fault[] | undefined;
}

/** Its words name no agent, so that one cause gives one finding. */
export interface Refusal {
  cause: string;
  help: string;
  /** Into the file's decoded text, like the fix. */
  offset?: number | undefined;
  fix?: Replacement | undefined;
  /** Where the file stops the agent: a clause that says so. */
  halts?: string | undefined;
}

export interface OfferFormat {
  reason: 'skill' | 'subagent' | 'manual';
  find(workspace: Workspace, folder: string): string[];
  /** `place` is the file's path from the folder that was searched. */
  judge(file: SourceFile, place: string, path: string): Offer | Refusal;
  /** For an agent that lists a folder's entries by their names. */
  sortsByName?: boolean;
}

/** Takes the folders in the order in which they win a clash of names. */
export type Offerer = (workspace: Workspace, folders: readonly string[], remarks: Remarks) => void;

interface Scan {
  offers: { load: Load; name: string | undefined }[];
  skipped: Skip[];
  faults: Fault[];
  halt?: Skip | undefined;
}

export function offerer(format: OfferFormat): Offerer {
  const scanOf = oncePerPath((workspace, folder) => scan(format, workspace, folder));
  return (workspace, folders, remarks) => {
    const present = folders.filter((folder) => workspace.isFolder(folder));
    if (present.length === 0) return;
    const files = new Set(remarks.onRequest.map(({ file }) => file));
    const names = new Map<string | undefined, string>();
    for (const folder of new Set(present)) {
      const { offers, skipped, faults, halt } = scanOf(workspace, folder);
      remarks.skipped.push(...skipped);
      remarks.faults.push(...faults);
      if (halt) remarks.halt ??= halt;
      for (const { load, name } of offers) {
        const by = names.get(name);
        if (files.has(load.file)) continue;
        if (by === undefined) {
          remarks.onRequest.push(load);
          files.add(load.file);
          if (name !== undefined) names.set(name, load.path);
        } else {
          const message = `${workspace.relative(by)} has the same name, and takes its place`;
          remarks.skipped.push({ path: load.path, reason: 'duplicate', by, message });
        }
      }
    }
  };
}

function scan({ reason, find, judge, sortsByName }: OfferFormat, workspace: Workspace, folder: string): Scan {
  const found: Scan = { offers: [], skipped: [], faults: [] };
  for (const path of find(workspace, folder)) {
    const file = workspace.read(path);
    if (!file) continue;
    const verdict = judge(file, path.slice(folder.length + 1), path);
    if ('cause' in verdict) {
      const { cause, help, offset = 0, fix, halts } = verdict;
      const skip: Skip = { path, reason: 'front-matter', message: cause, help, at: { offset, fix, halts } };
      found.skipped.push(isBlank(file.utf8) ? emptySkip(path) : skip);
      if (halts) found.halt ??= { ...skip, message: `${halts}: ${cause}` };
    } else {
      const { name, listing, faults = [] } = verdict;
      found.offers.push({ load: { path, file, reason, text: file.utf8, listing }, name });
      found.faults.push(...faults);
    }
  }
  if (sortsByName) found.offers.sort(({ name: a = '' }, { name: b = '' }) => (a < b ? -1 : Number(a > b)));
  return found;
}

export interface SkillSearch {
  /** How many folders deep a skill may lie: 1 for NAME/SKILL.md alone. */
  depth: number;
  /** The names of folders that are not entered. */
  skips?: RegExp;
  /** Whether a folder with a SKILL.md is searched no further. */
  stopsAtSkill?: boolean;
}

export function skillFinder({ depth, skips, stopsAtSkill }: SkillSearch): OfferFormat['find'] {
  return (workspace, top) => {
    const search = (folder: string, above: string[]): string[] => {
      const { kind, real } = workspace.resolve(folder);
      if (kind !== 'folder' || above.includes(real)) return [];
      const names = workspace.list(folder);
      const own = folder !== top && names.includes('SKILL.md') ? [childOf(folder, 'SKILL.md')] : [];
      if (above.length >= depth || (stopsAtSkill && own.length > 0)) return own;
      const entered = names.filter((name) => name !== '.git' && !skips?.test(name)).sort();
      return [...own, ...entered.flatMap((name) => search(childOf(folder, name), [...above, real]))];
    };
    return search(top, []);
  };
}

/** The files at any depth whose path from the folder matches. */
export function fileFinder(place: RegExp): OfferFormat['find'] {
  return (workspace, folder) =>
    walk(workspace, folder, { followLinks: true, sorted: true }).filter((path) =>
      place.test(path.slice(folder.length + 1)),
    );
}

export function skillFolderName(path: string): string {
  return nameOf(parentOf(path));
}

export function lineListing(name: string, description: string): Listing {
  return { name, description, text: `- ${name}${description && `: ${description}`}\n` };
}

export function xmlListing(name: string, description: string, location: string, indent = ''): Listing {
  const fields = Object.entries({ name, description, location }).map(([tag, text]) => `  <${tag}>${text}</${tag}>`);
  return { name, description, text: ['<skill>', ...fields, '</skill>'].map((line) => `${indent}${line}\n`).join('') };
}

/** Where a file lies, short of the repository's place on this machine, so that a cost is the same everywhere. */
export function locationOf(path: string): string {
  return path.slice(path.lastIndexOf('/.') + 1);
}

/** Leaves only the name of an entry for which the list has no room. */
export function withoutDescription(load: Load, text: string, cut: NonNullable<Listing['cut']>): Load {
  return { ...load, listing: { name: load.listing?.name ?? '', description: '', text, cut } };
}

/** For a descriptor: the skills in a folder, with those that just miss the spelling. `folder` may be a pattern. */
export function skillFiles(folder: string): RegExp {
  return new RegExp(`${folder.replace('.', '\\.')}/(?:.+/SKILL\\.md|[^/]+/(?:[Ss]kill\\.md|SKILL\\.MD))`);
}
