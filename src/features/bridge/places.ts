import { catalogOf } from '../../agents/catalog.js';
import { INSTRUCTION_NAMES } from '../../agents/names.js';
import type { Draft } from '../../edit/draft.js';
import { oncePer, unique } from '../../text/collections.js';
import { isUtf16 } from '../../text/encoding.js';
import { AgentbriefError } from '../../text/errors.js';
import { withLineEnd } from '../../text/lines.js';
import { childOf, isInside, nameOf, parentOf, relativePath, resolvePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import { importsIn, withoutImports } from './own-text.js';
import { ADOPTED, isLeftAlone, MAX_BRIDGED_BYTES, SOURCE_NAME, type Sources } from './sources.js';

export type PlaceKind =
  | 'free'
  /** A link to its folder's AGENTS.md. */
  | 'link'
  /** The file to which its folder's AGENTS.md is a link. */
  | 'source'
  /** Nothing but an import of its folder's AGENTS.md. */
  | 'stub'
  /** It says nothing of its own: a copy, a blank file, a broken link, or a bridge to another folder's AGENTS.md. */
  | 'spare'
  /** A bridge that git ignores, which serves this machine alone. */
  | 'private'
  /** Hand-written. */
  | 'own'
  /** Not ours to change: the real file behind another AGENTS.md, a link to other text, a file that git ignores. */
  | 'fixed';

/** A path at which an agent looks for its own file, and what is there. Paths are from the root. */
export interface Place {
  path: string;
  kind: PlaceKind;
  /** From the place's folder to the AGENTS.md that it is to bring. */
  target: string;
  /** Whether it imports that file already. */
  hasImport: boolean;
  /** Another file links to it or imports it, so its name must go on leading to the same text. */
  isPinned: boolean;
  /** Nothing would break, and no sentence would go stale, if the name were gone. */
  mayGo: boolean;
  /** Whether a path that it imports leads to an AGENTS.md. */
  isSource(written: string): boolean;
}

/** A folder, with the text of its AGENTS.md if it has one, and an agent's places in it, the usual one first. */
export interface Site {
  folder: string;
  source: string | undefined;
  places: Place[];
}

/** An agent's places in a folder, from that folder. */
export type NamesIn = (workspace: Workspace, folder: string) => string[];

const OWN_NAMES = INSTRUCTION_NAMES.filter((name) => name !== SOURCE_NAME);
const MENTION = new RegExp(`(?<=[\\s(\`:]|^)(?:[\\w.-]{1,99}/){0,9}${ADOPTED.names[0].replace('.', '\\.')}`, 'g');

const realPathsOf = oncePer((sources: Sources) => new Set([...sources.values()].map(({ real }) => real)));

/** The root, each folder with an AGENTS.md, and each with one of these files. */
export function sitesOf(draft: Draft, sources: Sources, namesIn: NamesIn, isForced: boolean): Site[] {
  const { workspace } = draft;
  const { used, mentioned } = referencesIn(workspace);
  const owned = catalogOf(workspace).filter(
    ({ path, folder }) =>
      !isLeftAlone(workspace, path) && namesIn(workspace, folder).includes(relativePath(folder, path)),
  );
  return unique(['', ...sources.keys(), ...owned.map(({ folder }) => folder)]).map((folder) => ({
    folder,
    source: sources.get(folder)?.decoded.text,
    places: namesIn(workspace, folder).map((name) => {
      const place = placeOf(draft, sources, folder, name);
      const isPinned = used.has(place.path);
      return { ...place, isPinned, mayGo: !isPinned && (isForced || !mentioned.has(place.path)) };
    }),
  }));
}

export function ownPathsOf(sites: readonly Site[]): Set<string> {
  return new Set(sites.flatMap(({ places }) => places.flatMap(({ kind, path }) => (kind === 'own' ? path : []))));
}

function placeOf(draft: Draft, sources: Sources, folder: string, name: string): Omit<Place, 'isPinned' | 'mayGo'> {
  const { workspace } = draft;
  const path = childOf(folder, name);
  const absolute = workspace.absolute(path);
  const source = sources.get(folder);
  const realOf = (written: string): string => workspace.resolve(resolvePath(parentOf(absolute), written)).real;
  const isSource = (written: string): boolean => realPathsOf(sources).has(realOf(written));
  const target = relativePath(parentOf(path), childOf(folder, SOURCE_NAME));
  const { kind, real, linkTarget } = workspace.resolve(absolute);
  const file = workspace.read(absolute);
  const text = file?.decoded.text ?? '';
  const hasImport = linkTarget === undefined && importsIn(text).some(({ written }) => realOf(written) === source?.real);

  const classify = (): PlaceKind => {
    if (workspace.resolve(parentOf(absolute)).real !== parentOf(absolute)) return 'fixed';
    if (kind === 'missing') return kindOfUnlisted(draft, path, target);
    if (kind === 'dangling')
      return isInside(real, workspace.root) && kindOfUnlisted(draft, workspace.relative(real)) === 'free'
        ? 'spare'
        : 'fixed';
    if (!file || file.bytes.length > MAX_BRIDGED_BYTES) return 'fixed';
    if (linkTarget !== undefined) {
      if (real === source?.real) return 'link';
      return realPathsOf(sources).has(real) ? 'spare' : 'fixed';
    }
    if (realPathsOf(sources).has(real)) return real === source?.real ? 'source' : 'fixed';
    // A checkout without links turns each into a file that holds its target.
    if (isCopy(file, source) || (/^\S+$/.test(text.trim()) && isSource(text.trim()))) return 'spare';
    if (withoutImports(text, isSource).trim() !== '') return file.decoded.isValid ? 'own' : 'fixed';
    const isSound = !file.decoded.hasBom && !isUtf16(file.decoded) && importsIn(text).length === 1;
    return hasImport && isSound ? 'stub' : 'spare';
  };
  return { path, kind: classify(), target, hasImport, isSource };
}

/** For a path that the repository's view lacks. */
function kindOfUnlisted(draft: Draft, path: string, target?: string): PlaceKind {
  const { base } = draft;
  if (base.isFile(base.absolute(parentOf(path)))) return 'fixed';
  try {
    const state = draft.stateOf(path);
    if (state.kind === 'absent') return 'free';
    const text = state.kind === 'link' ? `@${state.target}` : state.bytes.toString();
    return text.trim() === `@${target}` ? 'private' : 'fixed';
  } catch (error) {
    if (error instanceof AgentbriefError) return 'fixed';
    throw error;
  }
}

function isCopy(file: SourceFile, source: SourceFile | undefined): boolean {
  const normalised = ({ decoded }: SourceFile): string => withLineEnd(decoded.text, '\n').trim();
  return source !== undefined && file.decoded.isValid && normalised(file) === normalised(source);
}

/** Whether an agent file links to this one, imports it or names it. */
export function isReferenced(workspace: Workspace, path: string): boolean {
  const { used, mentioned } = referencesIn(workspace);
  return used.has(path) || mentioned.has(path);
}

/** The paths that agent files link to or import, and the CLAUDE.md files that they name in passing. */
const referencesIn = oncePer((workspace: Workspace) => {
  const [used, mentioned] = [new Set<string>(), new Set<string>()];
  for (const { path } of catalogOf(workspace)) {
    const { linkTarget } = workspace.resolve(workspace.absolute(path));
    if (linkTarget !== undefined) used.add(workspace.relative(resolvePath(parentOf(path), linkTarget)));
    const text = linkTarget === undefined ? workspace.read(workspace.absolute(path))?.decoded.text : undefined;
    if (!text || !OWN_NAMES.some((name) => text.includes(name))) continue;
    for (const { written } of importsIn(text)) used.add(resolvePath(parentOf(path), written));
    for (const [name] of text.matchAll(MENTION)) {
      // A file's title often is its own name.
      if (name !== nameOf(path)) mentioned.add(resolvePath(parentOf(path), name)).add(name);
    }
  }
  return { used, mentioned };
});
