import type { AgentId } from '../../agents/ids.js';
import type { Draft } from '../../edit/draft.js';
import { sum, unique } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { type Family, familiesIn, type Layout } from './families.js';
import type { Gap } from './gaps.js';
import { handWrittenIn, losesText } from './losses.js';
import { ownPathsOf, type Site, sitesOf } from './places.js';
import type { Sources } from './sources.js';
import type { Strategy } from './strategies.js';

export interface Contest {
  team: readonly AgentId[];
  sources: Sources;
  /** Whether a folder's files may change. */
  isOpen(folder: string): boolean;
  gapsOf(draft: Draft, agent: AgentId): Gap[];
  /** A draft that delivers each AGENTS.md as this one does, and whose traces are needed anyway. */
  standInFor(draft: Draft): Draft;
  strategy: Strategy | undefined;
  mayLink: boolean;
  /** Whether to try the other ways too, once one is right. */
  triesAll: boolean;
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
  strategy: Strategy;
  /** The files as they are, then the other ways that were tried. */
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
/** A file that is missed even from its own folder outweighs all else. */
const NEVER_ARRIVES = 1e6;

/** Puts the smallest right bridge for each agent's files into the draft; where none is right, the least wrong. */
export function chooseBridges(draft: Draft, contest: Contest): Choice[] {
  const families = familiesIn(draft).map((family) => {
    const named = family.layouts.filter(({ strategy }) => strategy === contest.strategy);
    // A family with one layout only tidies up, and has no choice to overrule.
    const isOverruled = named.length > 0 && family.layouts.length > 1;
    const isForced = isOverruled && contest.team.includes(family.owner);
    const allowed = family.layouts.filter(({ strategy }) => contest.mayLink || strategy !== 'symlink');
    return { family: { ...family, layouts: isOverruled ? named : allowed }, isForced };
  });
  const choices: Choice[] = [];
  // From the new files another layout may do better still, and a second run must find nothing to do.
  for (let isFirst = true; ; isFirst = false) {
    const made = families.flatMap(({ family, isForced }) => choose(draft, family, contest, isForced && isFirst) ?? []);
    if (made.length === 0) return choices;
    choices.push(...made.filter(({ agent }) => !choices.some((choice) => choice.agent === agent)));
  }
}

/** Nothing when the files do best as they are. */
function choose(draft: Draft, family: Family, contest: Contest, isForced: boolean): Choice | undefined {
  const { owner } = family;
  const readers = family.readers.filter((agent) => contest.team.includes(agent));
  const gapsOf = (tried: Draft): Gap[] =>
    readers
      .flatMap((reader) => contest.gapsOf(tried, reader))
      .filter((gap) => gap.agent === owner || gap.kind === 'doubled');
  const asItIs = contest.standInFor(draft);
  const present: Trial = { gaps: gapsOf(asItIs) };
  if (!isForced && present.gaps.length === 0) return undefined;

  const found = sitesOf(draft, contest.sources, family.namesIn, isForced).filter(({ folder }) =>
    contest.isOpen(folder),
  );
  // A bridge that works never gives way to one that a teammate's private file would turn off.
  const keepsBridges = !isForced && family.layouts.some(({ isFragile }) => isFragile) && found.some(hasBridge);
  const sites = keepsBridges ? found.map(withLinksPinned) : found;
  const layouts = family.layouts.filter(({ isFragile }) => !(keepsBridges && isFragile));
  const guarded = isForced
    ? [owner]
    : unique([owner, ...contest.team.filter((agent) => family.guarded.includes(agent))]);
  const isAtStake = isForced ? handWrittenIn(sites) : undefined;
  const tried: (Trial & Candidate)[] = [];
  const isHarmless = (trial: Trial & Candidate): boolean => {
    trial.harms ??= guarded.find((agent) =>
      unique([asItIs, draft]).every(({ workspace }) => losesText(workspace, trial.draft.workspace, agent, isAtStake)),
    );
    return trial.harms === undefined;
  };
  const candidates = candidatesOf(draft, layouts, sites, isForced);
  const firstRight = candidates.findIndex((candidate) => {
    const trial = { ...candidate, gaps: gapsOf(candidate.draft) };
    tried.push(trial);
    return trial.gaps.length === 0 && isHarmless(trial);
  });
  const better = tried.filter((trial) => isForced || costOf(trial) < costOf(present));
  const best = tried[firstRight] ?? better.sort((a, b) => costOf(a) - costOf(b)).find(isHarmless);
  if (!best) {
    if (!isForced) return undefined;
    throw new AgentbriefError(`with --strategy ${contest.strategy}, ${owner} would lose text; leave the flag out`);
  }
  if (contest.triesAll)
    tried.push(...candidates.slice(tried.length).map((other) => ({ ...other, gaps: gapsOf(other.draft) })));
  draft.adopt(best.draft);
  return { agent: owner, strategy: best.strategy, passedOver: [present, ...tried.filter((trial) => trial !== best)] };
}

function hasBridge({ places }: Site): boolean {
  return places.some(({ kind, hasImport }) => kind === 'link' || hasImport);
}

function withLinksPinned(site: Site): Site {
  const places = site.places.map((place) =>
    place.kind === 'link' ? { ...place, isPinned: true, mayGo: false } : place,
  );
  return { ...site, places };
}

function costOf({ gaps }: Trial): number {
  return sum(
    gaps.map(({ kind, place, surplus = 1 }) =>
      kind === 'missed' && place === 'here' ? NEVER_ARRIVES : COSTS[kind] * surplus,
    ),
  );
}

/** The sturdy ones first, then the smallest. Taking a hand-written file from its place counts for more than any number of links. */
function candidatesOf(
  draft: Draft,
  layouts: readonly Layout[],
  sites: readonly Site[],
  isForced: boolean,
): Candidate[] {
  const own = ownPathsOf(sites);
  const candidates = layouts.flatMap((layout): Candidate | [] => {
    const tried = laidOut(draft, layout, sites, isForced);
    if (!tried) return [];
    const { edits } = tried;
    const removed = edits.filter(({ after }) => after.kind === 'absent');
    const displaced = removed.filter(({ path }) => own.has(path));
    const size = [Number(layout.isFragile), displaced.length, edits.length, removed.length];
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
