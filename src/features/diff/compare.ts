import { compareDeliveries, type DeliveryChange } from '../../agents/delivery-changes.js';
import { type AgentId, inAgentOrder } from '../../agents/ids.js';
import { listingsOf } from '../../agents/trace.js';
import { withUsableConfig } from '../../config/load.js';
import { pickTeam, type Team } from '../../config/team.js';
import { groupBy } from '../../text/collections.js';
import { compareText } from '../../text/words.js';
import { openRevision } from '../../workspace/open.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type Base, baseOf } from './base.js';
import { changedCosts, createTokenCounter, tracePairs, unwrapped } from './costs.js';
import { movedCuts } from './cuts.js';
import type { AgentDiff, TextChange, WordingChange } from './model.js';
import { type Sides, scopedRuleChanges } from './scoped-rules.js';
import { toTextChanges } from './text-changes.js';
import { wordingChanges } from './wording.js';

export interface Comparison {
  base: Base;
  /** The working tree. */
  workspace: Workspace;
  team: Team;
  agents: AgentDiff[];
  wording: WordingChange[];
}

/** What each agent is told in the working tree, against what it was told at a ref. */
export function compareWithRef(after: Workspace, ref?: string, requestedAgents?: readonly AgentId[]): Comparison {
  const team = pickTeam(after, requestedAgents);
  const base = baseOf(after.root, ref);
  const before = withUsableConfig(openRevision(after.root, base.commit));
  // An agent whose last file was deleted has the most to lose.
  if (team.pickedBy === 'files') team.agents = inAgentOrder([...team.agents, ...pickTeam(before).agents]);
  const [sides, tokensOf] = [{ before, after }, createTokenCounter()];
  const agents = team.agents.map((agent) => diffFor(sides, agent, tokensOf));
  return { base, workspace: after, team, agents, wording: wordingChanges(before, after, team) };
}

export function hasChanges({ agents, wording }: Comparison): boolean {
  return (
    wording.length > 0 ||
    agents.some(({ folders, lists, changes }) => folders.length + lists.length > 0 || changes.length > 0)
  );
}

function diffFor(sides: Sides, agent: AgentId, tokensOf: (text: string) => number): AgentDiff {
  const { before, after } = sides;
  const pairs = tracePairs(before, after, agent);
  const cuts = pairs.flatMap((pair) => movedCuts(before, after, pair, tokensOf));
  const settled = new Set(cuts.map(({ path, startFolders }) => `${path}\0${startFolders}`));
  const others = withoutRewrapping(compareDeliveries(before, after, agent).changes).flatMap((change) => {
    const startFolders = change.startFolders.filter((folder) => !settled.has(`${change.path}\0${folder || '.'}`));
    return startFolders.length > 0 ? toTextChanges(before, after, agent, { ...change, startFolders }, tokensOf) : [];
  });
  const scoped = scopedRuleChanges(sides, pairs, tokensOf);
  const changes = merged([...cuts, ...others, ...scoped]).sort(
    (a, b) => compareText(a.path, b.path) || a.line - b.line,
  );
  return { agent, folders: changedCosts(pairs, tokensOf), lists: changedCosts(pairs, tokensOf, listingsOf), changes };
}

/** Lines that go and lines that come with the same words in the same order have only been wrapped anew. */
function withoutRewrapping(changes: readonly DeliveryChange[]): DeliveryChange[] {
  const keyOf = ({ lines, timing, startFolders }: DeliveryChange): string =>
    `${timing} ${startFolders} ${unwrapped(lines.join('\n'))}`;
  const [lost, gained] = ['lost', 'gained'].map(
    (kind) => new Set(changes.filter((change) => change.kind === kind).map(keyOf)),
  );
  return changes.filter((change) => !(lost?.has(keyOf(change)) && gained?.has(keyOf(change))));
}

function merged(changes: readonly TextChange[]): TextChange[] {
  const groups = groupBy(changes, (change) => JSON.stringify({ ...change, startFolders: [], cause: '', mend: '' }));
  return [...groups.values()].map((group) => ({
    ...group[0],
    startFolders: group.flatMap(({ startFolders }) => startFolders).sort(compareText),
  }));
}
