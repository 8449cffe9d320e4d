import { withUsableConfig } from '../../config/load.js';
import { openProject, type Project } from '../../rules/project.js';
import { tryGit } from '../../workspace/git.js';
import { openRevision, resolveCommit } from '../../workspace/open.js';

/** The project where the current branch left `ref`, so that what `ref` has gained since is not held against it. */
export function projectBefore({ workspace, team }: Project, ref: string): Project {
  const commit = resolveCommit(workspace.root, ref);
  const forkPoint = tryGit(workspace.root, ['merge-base', commit, 'HEAD'])?.trim() ?? commit;
  const earlier = withUsableConfig(openRevision(workspace.root, forkPoint));
  return openProject(earlier, team.pickedBy === 'request' ? team.agents : undefined);
}
