// What keeps `bridge` from working, told without planning, so that `check` never sends anyone to it in vain.
import type { AgentId } from '../../agents/ids.js';
import { AGENTS } from '../../agents/registry.js';
import { oncePer } from '../../text/collections.js';
import { canHoldLinks } from '../../workspace/git.js';
import { childOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { withoutImports } from './own-text.js';
import { isVacant } from './parity/scene.js';
import { isLeftAlone, SOURCE_NAME } from './sources.js';

const mayLinkIn = oncePer(({ root }: Workspace) => canHoldLinks(root));

/** A model's advice, unless that is to run `bridge` where it can do nothing. */
export function workableHelp(workspace: Workspace, agent: AgentId, folder: string, help: string): string {
  return (help.includes('agentbrief bridge') && obstacleToBridge(workspace, agent, folder)) || help;
}

/** What a person must do where no link or import can bring a folder's AGENTS.md to an agent. */
export function obstacleToBridge(
  workspace: Workspace,
  agent: AgentId,
  folder: string,
  needsLink = false,
): string | undefined {
  const source = childOf(folder, SOURCE_NAME);
  const paths = (AGENTS[agent].bridge?.placesIn(workspace, folder) ?? []).map((name) => childOf(folder, name));
  if (!AGENTS[agent].bridge?.layouts.some(([strategy]) => strategy === 'symlink')) return undefined;
  if (isLeftAlone(workspace, source)) return `link ${paths[0]} to it`;
  if (needsLink && !mayLinkIn(workspace)) return 'only a link avoids this: set git config core.symlinks true';
  const isUsable = (path: string): boolean => {
    const absolute = workspace.absolute(path);
    const { kind, linkTarget } = workspace.resolve(absolute);
    const file = workspace.read(absolute);
    if (!file) return kind === 'dangling' || isVacant(workspace, path);
    if (linkTarget !== undefined) return file === workspace.read(workspace.absolute(source));
    const isStub = withoutImports(file.decoded.text, (written) => written.endsWith(SOURCE_NAME)).trim() === '';
    return isStub || (!needsLink && file.decoded.isValid);
  };
  if (paths.some(isUsable)) return undefined;
  const ignored = paths.find((path) => workspace.isIgnored(path) && !workspace.index.has(path));
  return ignored
    ? `git ignores ${ignored}, where a link to AGENTS.md would go; take it out of .gitignore`
    : `move the text of ${paths[0]} into AGENTS.md, and make it a link to that`;
}
