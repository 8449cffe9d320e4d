import { CONFIG_FILE, configOf } from '../config/load.js';
import { AgentbriefError } from '../text/errors.js';
import { tryGit } from '../workspace/git.js';
import { openRevision, resolveCommit } from '../workspace/open.js';
import type { Workspace } from '../workspace/workspace.js';
import { openProject, type Project } from './project.js';

/** The project where the current branch left `ref`, so that what `ref` has gained since is not held against it. */
export function projectBefore({ workspace, team }: Project, ref: string): Project {
  const commit = resolveCommit(workspace.root, ref);
  const forkPoint = tryGit(workspace.root, ['merge-base', commit, 'HEAD'])?.trim() ?? commit;
  const earlier = withUsableConfig(openRevision(workspace.root, forkPoint));
  return openProject(earlier, team.pickedBy === 'request' ? team.agents : undefined);
}

/** Nobody can mend the config of an old commit, so a broken one counts as none. */
function withUsableConfig(revision: Workspace): Workspace {
  try {
    configOf(revision);
    return revision;
  } catch (error) {
    if (!(error instanceof AgentbriefError)) throw error;
    const empty = { kind: 'file', bytes: Buffer.from('{}') } as const;
    return revision.withEdits([{ path: CONFIG_FILE, before: { kind: 'absent' }, after: empty }]);
  }
}
