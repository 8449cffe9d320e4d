import type { AgentId } from '../../../agents/ids.js';
import type { Draft } from '../../../edit/draft.js';
import type { Span } from '../../../text/lines.js';

export type Subject = 'file' | 'nested file' | 'always-on rule' | 'scoped rule' | 'rule' | 'skill';

export interface Repair {
  /** Those who get the text through it. */
  agents: AgentId[];
  apply(draft: Draft, mayLink: boolean): void;
}

interface Base {
  /** From the root, like all paths here. */
  path: string;
  subject: Subject;
  /** Those who are told less, or something else. */
  agents: AgentId[];
  /** What `bridge` does about it. */
  repair?: Repair | undefined;
}

/** Reaches only part of the team. */
export interface Unshared extends Base {
  kind: 'unshared';
  /** Takes the text to AGENTS.md, in place of `repair`. */
  move?: Repair | undefined;
  /** For those whom neither serves: what stands in the way, and what a person can do. */
  obstacle: string;
  /** Those whose own instructions name the file, so that they can open it. */
  referred: AgentId[];
}

/** One way in which the team's agents are told different things. `check` reports these, and `bridge` repairs them. */
export type Mismatch =
  | Unshared
  /** Marked copies and their source differ, in a way that can be settled. */
  | (Base & { kind: 'stale'; copies: string[]; edited: string[] })
  /** A copy that nothing calls for any more. It has a repair unless somebody edited it. */
  | (Base & { kind: 'orphan'; source: string; isSourceGone: boolean })
  /** Equal hand-made copies, or a copy that an agent gets besides its source. `check` has nothing to say. */
  | (Base & { kind: 'unmarked' | 'doubled'; other: string })
  /** A marked copy and its source were both edited in one place. */
  | (Base & { kind: 'conflict'; other: string })
  /** Hand-made copies differ. A `namesake` shares little but its name. */
  | (Base & { kind: 'drifted' | 'namesake'; other: string; move?: Repair | undefined })
  | (Base & { kind: 'rescoped'; other: string; extra: string[]; missed: string[] })
  /** `isReferral` where the text around the import asks to read the file. */
  | (Base & { kind: 'import'; other: string; span: Span; isReferral: boolean });
