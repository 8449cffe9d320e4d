import type { AgentId } from '../../agents/ids.js';
import { AGENTS, ofAllAgents } from '../../agents/registry.js';
import type { Draft } from '../../edit/draft.js';
import { unique } from '../../text/collections.js';
import { canHoldLinks } from '../../workspace/git.js';
import { parentOf, relativePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

export const SKILL_FOLDERS: string[] = ofAllAgents(({ skillFolders }) => skillFolders[0]);

export function skillFrontMatter(name: string, description: string): string {
  return `---\nname: ${/^[a-z].*-|^[a-z]{6}/.test(name) ? name : JSON.stringify(name)}\ndescription: ${JSON.stringify(description)}\n---\n`;
}

/** The fewest places where every agent of the team finds a skill, ignored ones last. The first holds the text. */
export function skillPathsFor(workspace: Workspace, team: readonly AgentId[], name: string): string[] {
  // One agent's folder is often a link to another's.
  const realOf = (folder: string): string => workspace.relative(workspace.resolve(workspace.absolute(folder)).real);
  const places = unique(SKILL_FOLDERS.map(realOf)).map((folder) => {
    const path = `${folder}/${name}/SKILL.md`;
    const agents = team.filter((agent) => AGENTS[agent].skillFolders.some((each) => realOf(each) === folder));
    return { path, agents, isIgnored: Number(workspace.isIgnored(path)) };
  });
  const waiting = new Set(team);
  return places
    .sort((a, b) => a.isIgnored - b.isIgnored || b.agents.length - a.agents.length)
    .filter(({ agents }) => agents.filter((agent) => waiting.delete(agent)).length > 0)
    .map(({ path }) => path);
}

/** Makes a skill appear in another folder too: as a link, or where links are off as a skill that points to it. */
export function shareSkill(draft: Draft, original: string, path: string, frontMatter: string): void {
  if (canHoldLinks(draft.base.root)) {
    draft.set(parentOf(path), { kind: 'link', target: relativePath(parentOf(parentOf(path)), parentOf(original)) });
  } else draft.writeText(path, `${frontMatter}\nFollow \`${original}\`.\n`);
}
