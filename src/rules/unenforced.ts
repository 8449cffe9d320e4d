import { folderOf, type InstructionFile } from '../agents/instruction-files.js';
import { prohibitionsOf } from '../references/prose/prohibitions.js';
import { groupBy, oncePer } from '../text/collections.js';
import { listed } from '../text/words.js';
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
    const firsts = [...groupBy(all, ({ kind, subject }) => `${kind} ${subject}`).values()].map(([first]) => first);
    const open = firsts.filter((first) => !isEnforced(workspace, folderOf(first.file), first));
    for (const bans of groupBy(open, ({ file, start }) => `${start} ${file.path}`).values()) {
      const [{ file, kind, existingOnly, start }] = bans;
      const subjects = listed(bans.map(({ subject }) => subject));
      const flags = bans.map((ban) => `--${ban.kind} '${ban.subject.replaceAll("'", "'\\''")}'`).join(' ');
      yield {
        ...placeIn(file, start),
        severity: 'hint',
        message: `only these words keep an agent from ${kind === 'path' ? 'changing' : 'running'} ${subjects}`,
        help: `run: agentbrief guard add ${flags}${existingOnly ? ' --existing-only' : ''}`,
      };
    }
  },
};
