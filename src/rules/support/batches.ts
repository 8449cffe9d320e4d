import type { InstructionFile } from '../../agents/instruction-files.js';
import { groupBy, oncePer } from '../../text/collections.js';
import { untracked } from '../../text/tracking.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Project } from '../project.js';
import type { Report } from '../rule.js';

/**
 * A file's check in two steps, for rules that ask git. `suspectsIn` finds what fails today. `reportsOn` takes the
 * suspects of all files at once the first time, and after an edit only those of the edited file. What it says of one
 * must not depend on which others it is given.
 */
export function inBatches<S, R extends Report>(
  suspectsIn: (workspace: Workspace, file: InstructionFile) => S[],
  reportsOn: (workspace: Workspace, suspects: S[]) => R[],
): (file: InstructionFile, project: Project) => R[] {
  const checkerOf = oncePer((project: Project) => {
    const suspectsOf = oncePer((file: InstructionFile) => suspectsIn(project.workspace, file));
    const reportsOf = oncePer((batch: S[]) => groupBy(reportsOn(project.workspace, batch), ({ file }) => file));
    let first: { lists: WeakSet<S[]>; batch: S[] } | undefined;
    return (file: InstructionFile): R[] => {
      const own = suspectsOf(file);
      if (own.length === 0) return [];
      // The other files only share the questions to git, so this one does not depend on them.
      first ??= untracked(() => {
        const lists = project.files.map(suspectsOf);
        return { lists: new WeakSet(lists), batch: lists.flat() };
      });
      return reportsOf(first.lists.has(own) ? first.batch : own).get(file.path) ?? [];
    };
  });
  return (file, project) => checkerOf(project)(file);
}
