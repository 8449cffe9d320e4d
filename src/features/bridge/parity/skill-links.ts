import { isLimited, isMeantFor } from '../../../agents/audience.js';
import { strictHeaderOf, textIn } from '../../../agents/common/header.js';
import type { AgentId } from '../../../agents/ids.js';
import { AGENTS } from '../../../agents/registry.js';
import { trace } from '../../../agents/trace.js';
import { frontMatterOf } from '../../../document/front-matter.js';
import type { Draft } from '../../../edit/draft.js';
import { unique } from '../../../text/collections.js';
import { listed } from '../../../text/words.js';
import { type Edit, EditedSource } from '../../../workspace/edited-source.js';
import { childOf, parentOf, relativePath } from '../../../workspace/paths.js';
import { copySkill, type Skill } from '../copies/skill-copies.js';
import type { Mismatch } from './mismatch.js';
import { gets, isVacant, type Scene } from './scene.js';

export interface Placed extends Skill {
  name: string;
  /** The skills folders in which it is found, be it through a link, from the scene's folder. */
  homes: string[];
}

/** The strictest agent's limit. */
const MAX_DESCRIPTION = 1024;

function searches(agent: AgentId, { homes }: Placed): boolean {
  return homes.some((home) => AGENTS[agent].skillFolders.includes(home));
}

/** Why these agents would refuse a skill, or take it for something else. */
function obstacleIn(
  { workspace, folder }: Scene,
  { file, name }: Placed,
  agents: readonly AgentId[],
): string | undefined {
  if (/^disable-model-invocation:[ \t]*["']?true/m.test(frontMatterOf(file.decoded.text)?.source ?? ''))
    return 'only people may start it, which not every agent honours; link its folder by hand if that is safe';
  const header = strictHeaderOf(file);
  const { length } = header.cause === undefined ? textIn(header.fields.description) : '';
  const isPlain = header.cause === undefined && header.fields.name === name && Object.keys(header.fields).length === 2;
  if (isPlain && length > 0 && length <= MAX_DESCRIPTION && !file.decoded.hasBom) return undefined;
  for (const agent of agents) {
    const path = `${childOf(folder, AGENTS[agent].skillFolders[0] ?? '')}/${name}/SKILL.md`;
    const edit: Edit = { path, before: { kind: 'absent' }, after: { kind: 'file', bytes: file.bytes } };
    const tried = workspace.through((source) => new EditedSource(source, workspace.root, [edit]));
    const launch = { workspace: tried, startFolder: workspace.absolute(folder), covers: (): boolean => false };
    const skip = trace(agent, launch).skipped.find((one) => one.at && one.path === workspace.absolute(path));
    if (skip) return `${AGENTS[agent].name} would refuse it, as ${skip.message}; ${skip.help}`;
  }
  return undefined;
}

export function unsharedSkill(
  scene: Scene,
  source: Placed,
  namesakes: readonly Placed[],
  all: readonly Placed[],
): Mismatch[] {
  const { workspace, team, folder } = scene;
  // An agent that finds the skill and refuses it has a finding of its own.
  const lacks = (agent: AgentId): boolean =>
    AGENTS[agent].skillFolders.length > 0 &&
    !namesakes.some((skill) => searches(agent, skill) || gets(workspace, agent, folder, skill.file));
  const lacking = team.filter((agent) => lacks(agent) && isMeantFor(source.file, agent));
  if (lacking.length === 0) return [];

  const obstacle = obstacleIn(scene, source, lacking);
  const isOpen = (home: string): boolean =>
    isVacant(workspace, `${childOf(folder, home)}/${source.name}`) &&
    !workspace.isIgnored(`${childOf(folder, home)}/${source.name}/SKILL.md`) &&
    team.every((agent) => isMeantFor(source.file, agent) || !AGENTS[agent].skillFolders.includes(home));
  const homesFor = (isPreferred: (home: string) => boolean): string[] => {
    const chosen: string[] = [];
    // Those with the least choice go first, and the others may then share their folder.
    for (const agent of lacking.toSorted((a, b) => AGENTS[a].skillFolders.length - AGENTS[b].skillFolders.length)) {
      const open = AGENTS[agent].skillFolders.filter(isOpen);
      const home = open.find(isPreferred) ?? open[0];
      if (home !== undefined && !open.some((one) => chosen.includes(one))) chosen.push(home);
    }
    return chosen;
  };
  const homes = obstacle ? [] : homesFor(() => true);
  const served = lacking.filter((agent) => AGENTS[agent].skillFolders.some((home) => homes.includes(home)));

  const apply = (draft: Draft, mayLink: boolean): void => {
    const realOf = (path: string): string => workspace.resolve(workspace.absolute(path)).real;
    const real = parentOf(source.file.real);
    // One link for the whole folder also serves the skills that are added later.
    const isWhole =
      all.every(
        (skill) =>
          parentOf(parentOf(skill.file.real)) === parentOf(real) &&
          !obstacleIn(scene, skill, lacking) &&
          !isLimited(skill.file),
      ) && source.homes.some((home) => realOf(childOf(folder, home)) === parentOf(real));
    // An agent tells a link from a second skill by its real path, which a copy does not share.
    const isUnread = (home: string): boolean =>
      team.every((agent) => lacks(agent) || !AGENTS[agent].skillFolders.includes(home));
    for (const home of mayLink ? homes : homesFor(isUnread)) {
      const top = childOf(folder, home);
      const path = childOf(top, source.name);
      if (!draft.isAbsent(path)) continue;
      const [link, target] =
        isWhole && isVacant(workspace, top) && draft.isAbsent(top) ? [top, parentOf(real)] : [path, real];
      if (mayLink) draft.set(link, { kind: 'link', target: relativePath(realOf(parentOf(link)), target) });
      else copySkill(draft, workspace, source, path);
    }
  };
  const usual = unique(
    lacking.filter((agent) => !served.includes(agent)).map((agent) => `${AGENTS[agent].skillFolders[0]}/`),
  );
  return [
    {
      kind: 'unshared',
      path: source.path,
      subject: 'skill',
      agents: lacking,
      repair: served.length > 0 ? { agents: served, apply } : undefined,
      obstacle: obstacle ?? `git ignores ${listed(usual)}, or the name is taken there`,
      referred: [],
    },
  ];
}
