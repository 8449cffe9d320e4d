import { stripBom } from '../../text/encoding.js';
import { mainCheckoutOf, markedFolderOf } from '../../workspace/git-root.js';
import { childOf, foldersBetween, isInside, nameOf, topOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import { duplicateSkip, emptySkip, isBlank, readCandidate, skipLosers } from '../common/candidates.js';
import { inHome, pathsIn, pathVariable } from '../common/environment.js';
import type { Launch, Load, LoadReason, Remarks, Session } from '../model.js';
import { offerPrompts, offerSkills } from './offers.js';

const NAMES = ['AGENTS.override.md', 'AGENTS.md', 'AGENTS.MD', 'CLAUDE.md', 'CLAUDE.MD'];

export function launchPi(launch: Launch, remarks: Remarks): Session {
  const { workspace, startFolder } = launch;
  const userFolder = pathVariable(launch, 'PI_CODING_AGENT_DIR') ?? inHome(launch, '.pi/agent');
  const ownFolders = [childOf(startFolder, '.pi'), userFolder];
  const gitRoot = markedFolderOf(workspace, startFolder, ['.git']);
  const top = workspace.user ? topOf(startFolder) : workspace.root;

  /** The first file among the paths, even if it is empty. */
  const first = (paths: string[], reason: LoadReason): Load[] => {
    for (const [i, path] of paths.entries()) {
      const file = readCandidate(workspace, path, remarks);
      if (!file) continue;
      skipLosers(workspace, path, paths.slice(i + 1), remarks);
      return [{ path, file, reason, text: stripBom(file.utf8) }];
    }
    return [];
  };
  const seen = new Map<SourceFile, string>();
  const isNew = ({ path, file }: Load): boolean => {
    const twin = seen.get(file);
    if (twin === undefined) seen.set(file, path);
    else if (twin !== path) remarks.skipped.push(duplicateSkip(workspace, path, twin));
    return twin === undefined;
  };

  const prompts = ['SYSTEM.md', 'APPEND_SYSTEM.md'].flatMap((name) => first(pathsIn(ownFolders, [name]), 'project'));
  const user = first(pathsIn([userFolder], NAMES), 'user').filter(isNew);
  const found = foldersBetween(top, startFolder).flatMap((folder) => first(pathsIn([folder], NAMES), 'project'));
  const hidden = gitRoot && hiddenByWorktree(workspace, gitRoot, found);
  // Of two names for one file, the nearer is kept.
  const project = found
    .filter(({ path }) => path !== hidden)
    .reverse()
    .filter(isNew)
    .reverse();
  const all = [...prompts, ...user, ...project];
  for (const { path, text } of all) if (isBlank(text)) remarks.skipped.push(emptySkip(path));
  const start = all.filter(({ text }) => !isBlank(text));

  const shared = pathsIn(foldersBetween(gitRoot ?? top, startFolder).reverse(), ['.agents/skills']);
  const personal = inHome(launch, '.agents/skills');
  const [projectSkills, userSkills] = ownFolders.map((folder) => folder && childOf(folder, 'skills'));
  const skillFolders = [projectSkills, ...shared.filter((folder) => folder !== personal), userSkills, personal];
  offerSkills(workspace, pathsIn(skillFolders, ['']), remarks);
  offerPrompts(workspace, pathsIn(ownFolders, ['prompts']), remarks);
  return { start, read: () => [], compact: () => start };
}

/** In a worktree inside its main checkout, the worktree's file stands for the checkout's file of that name. */
function hiddenByWorktree(workspace: Workspace, gitRoot: string, found: readonly Load[]): string | undefined {
  const main = mainCheckoutOf(workspace, gitRoot);
  const own = found.find(({ path }) => path === childOf(gitRoot, nameOf(path)));
  return own && main !== gitRoot && isInside(gitRoot, main) ? childOf(main, nameOf(own.path)) : undefined;
}
