import { folderOf, type InstructionFile } from '../agents/instruction-files.js';
import { prohibitionsOf } from '../references/prose/prohibitions.js';
import { groupBy, oncePer } from '../text/collections.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Report, Rule } from './rule.js';
import { isInForce } from './support/always-loaded.js';
import { isEnforced } from './support/enforcement.js';
import { placeIn } from './support/place.js';

const prohibitionsIn = oncePer((workspace: Workspace) =>
  oncePer((file: InstructionFile) =>
    isInForce(file) ? prohibitionsOf(workspace, file).map((prohibition) => ({ ...prohibition, file })) : [],
  ),
);

export const unenforced: Rule = {
  id: 'unenforced',
  summary: 'A "never" about a path or a command with no guard, deny rule or hook behind it.',
  needs: 'project',
  *check(project): Iterable<Report> {
    const { workspace } = project;
    const all = project.files.flatMap(prohibitionsIn(workspace));
    // One guard serves every file that says the same.
    for (const [first] of groupBy(all, ({ kind, subject }) => `${kind} ${subject}`).values()) {
      const { file, kind, subject, existingOnly, start } = first;
      if (isEnforced(workspace, folderOf(file), first)) continue;
      const word = `'${subject.replaceAll("'", "'\\''")}'`;
      yield {
        ...placeIn(file, start),
        severity: 'hint',
        message: `only these words keep an agent from ${kind === 'path' ? 'changing' : 'running'} ${subject}`,
        help: `run: agentbrief guard add --${kind} ${word}${existingOnly ? ' --existing-only' : ''}`,
      };
    }
  },
};
