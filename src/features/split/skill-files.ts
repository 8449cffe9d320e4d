import type { AgentId } from '../../agents/ids.js';
import { ofAllAgents } from '../../agents/registry.js';
import { trace } from '../../agents/trace.js';
import type { Draft } from '../../edit/draft.js';
import { canHoldLinks } from '../../workspace/git.js';
import { parentOf, relativePath } from '../../workspace/paths.js';

export const SKILL_FOLDERS: string[] = ofAllAgents(({ skillFolders }) => skillFolders[0]);

export function skillFrontMatter(name: string, description: string): string {
  return `---\nname: ${/^[a-z].*-|^[a-z]{6}/.test(name) ? name : JSON.stringify(name)}\ndescription: ${JSON.stringify(description)}\n---\n`;
}

/** The fewest places where every agent of the team finds a skill, asked of their models. The first holds the text. */
export function skillPathsFor(draft: Draft, team: readonly AgentId[], name: string): string[] {
  const paths = SKILL_FOLDERS.map((folder) => `${folder}/${name}/SKILL.md`);
  const finders = paths.map((path) => {
    const trial = draft.fork();
    trial.writeText(path, `${skillFrontMatter(name, name)}\nText.\n`);
    const { workspace } = trial;
    const file = workspace.read(workspace.absolute(path));
    const finds = (agent: AgentId): boolean =>
      trace(agent, { workspace, startFolder: workspace.root }).onRequest.some((load) => load.file === file);
    return { path, agents: team.filter(finds) };
  });
  const waiting = new Set(team);
  return finders
    .sort((a, b) => b.agents.length - a.agents.length)
    .filter(({ agents }) => agents.filter((agent) => waiting.delete(agent)).length > 0)
    .map(({ path }) => path);
}

/** Makes a skill appear in another folder too: as a link, or where links are off as a skill that points to it. */
export function shareSkill(draft: Draft, original: string, path: string, frontMatter: string): void {
  if (canHoldLinks(draft.base.root)) {
    const skills = draft.workspace.relative(
      draft.workspace.resolve(draft.workspace.absolute(parentOf(parentOf(path)))).real,
    );
    draft.set(parentOf(path), { kind: 'link', target: relativePath(skills, parentOf(original)) });
  } else draft.writeText(path, `${frontMatter}\nFollow \`${original}\`.\n`);
}
