import { wordingOf } from '../../agents/delivery.js';
import { compareDeliveries } from '../../agents/delivery-changes.js';
import type { AgentId } from '../../agents/ids.js';
import { sum, unique } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import type { Draft } from '../draft.js';
import type { Family, Layout } from './families.js';
import type { Gap } from './gaps.js';
import { type Site, sitesOf } from './places.js';
import type { Sources } from './sources.js';
import type { Strategy } from './strategies.js';

export interface Contest {
  team: readonly AgentId[];
  sources: Sources;
  /** Whether a folder's files may change. */
  isOpen(folder: string): boolean;
  gapsOf(draft: Draft, agent: AgentId): Gap[];
  strategy: Strategy | undefined;
  mayLink: boolean;
}

/** How a way of bridging did on the models. */
export interface Trial {
  /** Absent for the files as they are. */
  strategy?: Strategy | undefined;
  gaps: Gap[];
  /** An agent that it would cost text, which rules it out. */
  harms?: AgentId | undefined;
}

export interface Choice {
  agent: AgentId;
  /** Absent when the files stay as they are. */
  strategy: Strategy | undefined;
  /** The files as they are, then the smaller ways that did not do. */
  passedOver: Trial[];
}

interface Candidate {
  strategy: Strategy;
  draft: Draft;
  /** Compared in order. */
  size: number[];
}

/** Text that does not arrive is worse than text that is paid for twice. */
const COSTS: Record<Gap['kind'], number> = { missed: 3, cut: 2, doubled: 1 };

/** Puts the smallest right bridge for one agent's files into the draft; if none is right, the least wrong. */
export function bridgeFamily(draft: Draft, family: Family, contest: Contest): Choice {
  const isForced =
    contest.team.includes(family.owner) && family.layouts.some(({ strategy }) => strategy === contest.strategy);
  const layouts = family.layouts.filter(({ strategy }) =>
    isForced ? strategy === contest.strategy : contest.mayLink || strategy !== 'symlink',
  );
  const choice = runRound(draft, { ...family, layouts }, contest, isForced);
  // From the new files another layout may do better still, and a second run must find nothing to do.
  for (let last = choice; last.strategy; ) last = runRound(draft, { ...family, layouts }, contest, false);
  return choice;
}

function runRound(draft: Draft, family: Family, contest: Contest, isForced: boolean): Choice {
  const readers = family.readers.filter((agent) => contest.team.includes(agent));
  const gapsOf = (tried: Draft): Gap[] =>
    readers
      .flatMap((reader) => contest.gapsOf(tried, reader))
      .filter(({ agent, kind }) => agent === family.owner || kind === 'doubled');
  const costOf = ({ gaps }: Trial): number => sum(gaps.map(({ kind }) => COSTS[kind]));
  const present: Trial = { gaps: gapsOf(draft) };
  if (!isForced && present.gaps.length === 0) return { agent: family.owner, strategy: undefined, passedOver: [] };

  const trials = [present];
  let best: { trial: Trial; draft?: Draft } | undefined = isForced ? undefined : { trial: present };
  for (const candidate of candidatesOf(draft, family, contest, isForced)) {
    const trial: Trial = { strategy: candidate.strategy, gaps: gapsOf(candidate.draft) };
    trials.push(trial);
    if (best && costOf(trial) >= costOf(best.trial)) continue;
    const guarded = isForced ? [family.owner] : unique([family.owner, ...contest.team]);
    const excused = isForced ? [...contest.sources.values()].map(({ utf8 }) => utf8).join('\n') : '';
    trial.harms = guarded.find((agent) => losesText(draft, candidate.draft, agent, wordingOf(excused)));
    if (!trial.harms) best = { trial, draft: candidate.draft };
    if (best?.trial.gaps.length === 0) break;
  }
  if (!best)
    throw new AgentbriefError(
      `with --strategy ${contest.strategy}, ${family.owner} would lose text; leave the flag out`,
    );
  if (best.draft) draft.adopt(best.draft);
  const { trial: won } = best;
  return { agent: family.owner, strategy: won.strategy, passedOver: trials.filter((trial) => trial !== won) };
}

/** Smallest first. Taking a hand-written file from its place counts for more than any number of links. */
function candidatesOf(draft: Draft, family: Family, contest: Contest, isForced: boolean): Candidate[] {
  const sites = sitesOf(draft, contest.sources, family.names, isForced).filter(({ folder }) => contest.isOpen(folder));
  const own = new Set(sites.flatMap(({ places }) => places.flatMap(({ kind, path }) => (kind === 'own' ? path : []))));
  const candidates = family.layouts.flatMap((layout): Candidate | [] => {
    const tried = laidOut(draft, layout, sites, isForced);
    if (!tried) return [];
    const { edits } = tried;
    const removed = edits.filter(({ after }) => after.kind === 'absent');
    const size = [removed.filter(({ path }) => own.has(path)).length, edits.length, removed.length];
    return { strategy: layout.strategy, draft: tried, size };
  });
  return candidates.sort((a, b) => a.size.map((part, i) => part - (b.size[i] ?? 0)).find(Boolean) ?? 0);
}

/** Nothing when it needs a file that cannot be changed, such as settings that do not parse. */
function laidOut(draft: Draft, layout: Layout, sites: readonly Site[], isForced: boolean): Draft | undefined {
  const tried = draft.fork();
  try {
    layout.apply(tried, sites);
    return tried;
  } catch (error) {
    if (isForced || !(error instanceof AgentbriefError)) throw error;
    return undefined;
  }
}

function losesText(before: Draft, after: Draft, agent: AgentId, excused: ReadonlySet<string>): boolean {
  // A line that points to a file is spelt anew when it moves or would double a text. UTF-16 arrives as noise.
  const matters = (line: string): boolean =>
    !/@\S|\][(:]|^\S+\.md$/.test(line) && !line.includes('\0') && !excused.has(line);
  return compareDeliveries(before.workspace, after.workspace, agent).changes.some(
    ({ kind, lines }) => kind === 'lost' && lines.some(matters),
  );
}
