import { isLimited } from '../../agents/audience.js';
import { type CatalogEntry, catalogOf } from '../../agents/catalog.js';
import type { AgentId } from '../../agents/ids.js';
import { AGENTS } from '../../agents/registry.js';
import { catalogByFolder } from '../../agents/survey.js';
import type { Draft } from '../../edit/draft.js';
import { unique } from '../../text/collections.js';
import type { FileState } from '../../workspace/edited-source.js';
import { childOf, parentOf, relativePath, resolvePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import { carried } from './copies/rule-text.js';
import { rebased } from './own-text.js';
import { gets, type Scene } from './parity/scene.js';
import { areAlike } from './parity/wording.js';
import { isReferenced } from './places.js';
import { ADOPTED, isLeftAlone, SOURCE_NAME } from './sources.js';

/** Paths are from the root. */
export interface Adoption {
  from: string;
  to: string;
}

type LoneFile = CatalogEntry & { owner: AgentId };

/** A folder's always-on file with text of its own, where no AGENTS.md stands beside it. The adopted agent's wins. */
export function loneFileIn(workspace: Workspace, folder: string): LoneFile | undefined {
  if (workspace.resolve(workspace.absolute(childOf(folder, SOURCE_NAME))).kind !== 'missing') return undefined;
  const entries = (catalogByFolder(workspace).get(workspace.absolute(folder)) ?? []).flatMap((entry) => {
    const { path, owner, kind } = entry;
    const isOwn =
      owner &&
      kind === 'instructions' &&
      AGENTS[owner].bridge?.placesIn(workspace, folder).includes(relativePath(folder, path));
    const file = isOwn && !isLeftAlone(workspace, path) && workspace.read(workspace.absolute(path));
    if (!file || isLimited(file) || file.real.endsWith(SOURCE_NAME)) return [];
    const text = file.decoded.text.trim();
    return text !== '' && !/^@?\S*AGENTS\.md$/.test(text) ? { ...entry, owner, file } : [];
  });
  const others = entries.filter(({ owner, file }) => file.decoded.isValid && gets(workspace, owner, folder, file));
  return (
    entries.findLast(({ owner }) => owner === ADOPTED.agent) ??
    others.sort((a, b) => b.file.bytes.length - a.file.bytes.length)[0]
  );
}

/** One for each folder. Only the adopted agent's file moves where the whole team gets it as it is. */
export function loneFilesOf(
  draft: Draft,
  team: readonly AgentId[],
): (Adoption & { owner: AgentId; isNeeded: boolean })[] {
  const { workspace } = draft;
  return unique(catalogOf(workspace).map(({ folder }) => folder)).flatMap((folder) => {
    const [entry, to] = [loneFileIn(workspace, folder), childOf(folder, SOURCE_NAME)];
    if (!entry || !(workspace.isIgnored(to) || draft.isAbsent(to))) return [];
    const isNeeded = missingLoneFile({ workspace, team, folder }, entry).length > 0;
    return isNeeded || entry.owner === ADOPTED.agent ? { from: entry.path, to, owner: entry.owner, isNeeded } : [];
  });
}

/** Those of the team who get neither the file nor a copy of it. */
export function missingLoneFile({ workspace, team, folder }: Scene, { path, owner }: LoneFile): AgentId[] {
  // Deep in a repository, a file with the name of an agent that nobody uses is some other kind of page.
  if (folder !== '' && owner !== ADOPTED.agent && !team.includes(owner)) return [];
  const file = workspace.read(workspace.absolute(path));
  const entries = catalogByFolder(workspace).get(workspace.absolute(folder)) ?? [];
  const own = entries.flatMap(
    (entry) => (entry.kind === 'instructions' && workspace.read(workspace.absolute(entry.path))) || [],
  );
  const isLike = (other: SourceFile): boolean => file !== undefined && (other === file || areAlike(file, other, 1));
  return team.filter((agent) => !own.some((other) => gets(workspace, agent, folder, other) && isLike(other)));
}

/** Leaves a copy behind where the text is the same, which the choice of a bridge then replaces. */
export function adopt(draft: Draft, { from, to, owner }: Adoption & { owner: AgentId }, mayLink: boolean): void {
  const state = draft.stateOf(from);
  if (parentOf(from) === parentOf(to)) {
    draft.set(to, state);
  } else if (state.kind === 'link') {
    const { workspace } = draft;
    const target = relativePath(workspace.absolute(parentOf(to)), workspace.resolve(workspace.absolute(from)).real);
    draft.set(to, { kind: 'link', target });
  } else {
    draft.set(to, state);
    if (owner === ADOPTED.agent) {
      const { base } = draft;
      const leadsFrom = (file: string, path: string): boolean =>
        base.exists(resolvePath(base.absolute(parentOf(file)), path));
      // What leads somewhere only from the new folder was written for that folder.
      const isPath = (path: string, isCode: boolean): boolean =>
        leadsFrom(from, path) || !(isCode || leadsFrom(to, path));
      draft.writeText(to, rebased(draft.readText(to) ?? '', parentOf(from), parentOf(to), isPath));
      const target = relativePath(parentOf(from), to);
      const bridge: FileState = mayLink
        ? { kind: 'link', target }
        : { kind: 'file', bytes: Buffer.from(`@${target}\n`) };
      draft.set(from, isReferenced(base, from) ? bridge : { kind: 'absent' });
    } else if (mayLink) {
      // Other programs of the same maker may know only the old name.
      draft.writeText(to, carried(draft.base, draft.readText(to) ?? '', from, to));
      draft.set(from, { kind: 'link', target: relativePath(parentOf(from), to) });
    }
  }
}
