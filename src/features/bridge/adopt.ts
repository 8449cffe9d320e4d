import { catalogOf } from '../../agents/catalog.js';
import type { Draft } from '../../edit/draft.js';
import { groupBy } from '../../text/collections.js';
import { childOf, parentOf, relativePath } from '../../workspace/paths.js';
import { rebased } from './own-text.js';
import { ADOPTED, isLeftAlone, SOURCE_NAME } from './sources.js';

/** Paths are from the root. */
export interface Adoption {
  from: string;
  to: string;
}

/** The adopted agent's files with text of their own and no AGENTS.md beside them, one for each folder. */
export function loneFilesOf(draft: Draft): Adoption[] {
  const { workspace } = draft;
  const entries = catalogOf(workspace).filter(({ path, folder }) => {
    const file =
      ADOPTED.names.includes(relativePath(folder, path)) &&
      !isLeftAlone(workspace, path) &&
      workspace.read(workspace.absolute(path));
    const isAlone = workspace.resolve(workspace.absolute(childOf(folder, SOURCE_NAME))).kind === 'missing';
    return (
      file &&
      isAlone &&
      /\S/.test(file.decoded.text) &&
      !/^@?\S*AGENTS\.md$/.test(file.decoded.text.trim()) &&
      !file.real.endsWith(SOURCE_NAME)
    );
  });
  return [...groupBy(entries, ({ folder }) => folder)]
    .map(([folder, group]) => ({ from: (group.at(-1) ?? group[0]).path, to: childOf(folder, SOURCE_NAME) }))
    .filter(({ to }) => workspace.isIgnored(to) || draft.stateOf(to).kind === 'absent');
}

/** Leaves a copy behind where the text is the same, which the choice of a bridge then replaces. */
export function adopt(draft: Draft, { from, to }: Adoption): void {
  const state = draft.stateOf(from);
  if (parentOf(from) === parentOf(to)) {
    draft.set(to, state);
  } else if (state.kind === 'link') {
    const { workspace } = draft;
    const target = relativePath(workspace.absolute(parentOf(to)), workspace.resolve(workspace.absolute(from)).real);
    draft.set(to, { kind: 'link', target });
  } else {
    draft.set(to, state);
    draft.writeText(to, rebased(draft.readText(to) ?? '', parentOf(from), parentOf(to)));
    draft.set(from, { kind: 'absent' });
  }
}
