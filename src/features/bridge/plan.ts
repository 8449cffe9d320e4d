import type { AgentId } from '../../agents/ids.js';
import { AGENTS } from '../../agents/registry.js';
import { pickTeam } from '../../config/team.js';
import type { Draft } from '../../edit/draft.js';
import { oncePer, remembered, unique } from '../../text/collections.js';
import { isUtf16 } from '../../text/encoding.js';
import { LINK_MODE } from '../../workspace/blob-source.js';
import { canHoldLinks, records, tryGit } from '../../workspace/git.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type Adoption, adopt, loneFilesOf } from './adopt.js';
import { type Choice, type Contest, chooseBridges } from './choose.js';
import { type InexactCopy, inexactCopies } from './copies/verify-scopes.js';
import { type DoubledResource, dropDoubledResources } from './doubled-resources.js';
import { type Gap, Judge, withoutEchoes } from './gaps.js';
import type { Mismatch } from './parity/mismatch.js';
import { mismatchesOf } from './parity/mismatches.js';
import { moveIntoAgentsFiles, type Repaired, repairMismatches } from './share.js';
import { SOURCE_NAME, sourcesOf } from './sources.js';
import type { Strategy } from './strategies.js';

export interface BridgeOptions {
  /** For each agent that has it. The others get the best of their own. */
  strategy?: Strategy | undefined;
  /** By default, wherever this checkout can hold links. */
  links?: boolean | undefined;
  /**
   * Whether always-on text that some agents miss moves to AGENTS.md. By default it does where there is no AGENTS.md
   * yet, and an always-on rule does for a team that was named.
   */
  move?: boolean | undefined;
  /** The team is a guess from the repository's files, so a new AGENTS.md may add to it. */
  isTeamInferred?: boolean | undefined;
  /** Leave rules and skills as they are. */
  agentsFilesOnly?: boolean | undefined;
  /** Only bridge the AGENTS.md of these folders, from the root, and change nothing elsewhere. */
  only?: readonly string[] | undefined;
  /** Whether to try every strategy, for a report on those that were rejected. */
  explain?: boolean | undefined;
  /** This machine's view, so that a private CLAUDE.local.md counts too, and the real folder that the user is in. */
  machine?: { workspace: Workspace; cwd: string } | undefined;
}

export interface Bridging {
  /** Those who were served. */
  team: AgentId[];
  /** How many AGENTS.md files there are to deliver. */
  sources: number;
  moved: Adoption[];
  choices: Choice[];
  resources: DoubledResource[];
  /** What was done about rules, skills and copies. */
  repaired: Repaired[];
  inexact: InexactCopy[];
  /** Where an AGENTS.md still does not arrive once. */
  left: Gap[];
  /** How else the agents are still told different things. */
  mismatches: Mismatch[];
  /** AGENTS.md files in fixtures and the like, which get no bridge. */
  samples: string[];
  /** Those that `move` would move. */
  loneFiles: string[];
  /** Those that cannot move, because git ignores the AGENTS.md that they would become. */
  unmovable: string[];
  /** Files that the plan writes and that git takes for links, as it does in a checkout without them. */
  falseLinks: string[];
  /** AGENTS.md files in UTF-16, which arrive but which no agent can read. */
  garbled: string[];
}

/** Adds to a draft what makes each AGENTS.md, rule and skill reach each agent exactly once, as far as anything can. */
export function planBridge(draft: Draft, agents: readonly AgentId[], options: BridgeOptions = {}): Bridging {
  const { strategy, only, move, isTeamInferred } = options;
  const mayLink = options.links ?? (strategy !== 'import' && strategy !== 'none' && canHoldLinks(draft.base.root));
  const coversAll = !only && !options.agentsFilesOnly;
  const hadNoSource = sourcesOf(draft.workspace).sources.size === 0;
  const lackedRootSource = draft.isAbsent(SOURCE_NAME);

  const alone = only ? [] : loneFilesOf(draft, agents);
  // Text that moved into an ignored file would be gone for every teammate.
  const lone = alone.filter(({ to }) => !draft.base.isIgnored(to));
  const adoptions = lone.filter(({ to, isNeeded }) => move ?? (hadNoSource || (to === SOURCE_NAME && isNeeded)));
  for (const adoption of adoptions) adopt(draft, adoption, mayLink);
  const teamNow = (): AgentId[] => unique([...agents, ...(isTeamInferred ? pickTeam(draft.workspace).agents : [])]);
  const mayMove = ({ kind }: Mismatch): boolean =>
    move ?? (kind === 'unshared' && (!isTeamInferred || lackedRootSource));
  const settled = coversAll ? repairMismatches(draft, teamNow(), mayLink, ({ kind }) => kind !== 'unshared') : [];
  const moves = coversAll ? moveIntoAgentsFiles(draft, teamNow(), mayMove) : [];
  const team = teamNow();

  const { sources, samples } = sourcesOf(draft.workspace);
  const open = only && new Set(only);
  const isOpen = (folder: string): boolean => open?.has(folder) ?? true;
  // With the copies in first, the winning bridge is the final workspace, and is traced only once.
  const unshared = draft.fork();
  unshared.adopt(draft);
  const shared = coversAll ? repairMismatches(draft, team, mayLink) : [];
  const { workspace: afterSharing } = draft;
  const standInFor = (now: Draft): Draft => (now.workspace === afterSharing ? unshared : now);
  const judge = new Judge(unshared.workspace, new Map([...sources].filter(([folder]) => isOpen(folder))));
  const gapsOf = gapFinder(judge, options.machine);
  // Text that moves must go on reaching its agent, whoever is on the team.
  const served = unique([...team, ...adoptions.map(({ owner }) => owner), ...moves.flatMap((one) => one.agents)]);
  const contest: Contest = {
    team: served,
    sources,
    isOpen,
    gapsOf,
    standInFor,
    strategy,
    mayLink,
    triesAll: options.explain ?? false,
  };
  const choices = sources.size > 0 ? chooseBridges(draft, contest) : [];
  const resources = only ? [] : team.flatMap((agent) => dropDoubledResources(draft, agent));
  const repaired = [...settled, ...moves, ...shared, ...(coversAll ? repairMismatches(draft, team, mayLink) : [])];
  const written = repaired.length > 0 ? draft.edits.map(({ path }) => path) : [];
  return {
    team,
    sources: sources.size,
    moved: adoptions.map(({ from, to }) => ({ from, to })),
    repaired,
    inexact: inexactCopies(draft.workspace, team, written),
    mismatches: coversAll ? mismatchesOf(draft.workspace, team) : [],
    choices,
    resources,
    left: team.flatMap((agent) => withoutEchoes(gapsOf(draft, agent))),
    samples,
    falseLinks: falseLinksOf(draft),
    garbled: [...sources.values()]
      .filter(({ decoded }) => isUtf16(decoded))
      .map(({ real }) => draft.base.relative(real)),
    loneFiles: lone.filter(({ to }) => draft.isAbsent(to)).map(({ from }) => from),
    unmovable: alone.filter(({ to }) => draft.base.isIgnored(to)).map(({ from }) => from),
  };
}

function gapFinder(judge: Judge, machine: BridgeOptions['machine']): Contest['gapsOf'] {
  const known = oncePer((_workspace: Workspace) => new Map<AgentId, Gap[]>());
  const find: Contest['gapsOf'] = (draft, agent) => {
    const shared = judge.gapsOf(sharedViewOf(draft), agent);
    if (!machine || !AGENTS[agent].bridge?.dependsOnUser) return shared;
    const { workspace, cwd } = machine;
    const local = judge.gapsFrom(workspace.withEdits(draft.edits), agent, ['', workspace.relative(cwd)]);
    return [...shared, ...local.map((gap): Gap => ({ ...gap, isLocal: true }))];
  };
  return (draft, agent) => remembered(known(draft.workspace), agent, () => find(draft, agent));
}

/** What a teammate would pull: without the new files that git ignores. */
function sharedViewOf({ base, edits, workspace }: Draft): Workspace {
  const shared = edits.filter(({ path }) => base.index.has(path) || !base.isIgnored(path));
  return shared.length === edits.length ? workspace : base.withEdits(shared);
}

function falseLinksOf({ base, edits }: Draft): string[] {
  const rewritten = edits.filter(({ before, after }) => before.kind === 'file' && after.kind === 'file');
  if (rewritten.length === 0 || canHoldLinks(base.root)) return [];
  const staged = records(tryGit(base.root, ['ls-files', '-z', '--stage', '--', '*.md']) ?? '');
  const links = new Set(staged.filter((record) => record.startsWith(LINK_MODE)).map((record) => record.split('\t')[1]));
  return rewritten.map(({ path }) => path).filter((path) => links.has(path));
}
