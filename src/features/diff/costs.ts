import type { AgentId } from '../../agents/ids.js';
import type { Trace } from '../../agents/model.js';
import { surveyOf } from '../../agents/survey.js';
import { remembered, sum, unique } from '../../text/collections.js';
import { withLineEnd } from '../../text/lines.js';
import { estimateTokens } from '../../text/tokens.js';
import { upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { FolderCost } from './model.js';

/** One start folder's session on both sides. */
export interface TracePair {
  /** From the root, which is "". */
  folder: string;
  was: Trace;
  is: Trace;
}

/** Where a folder exists on one side only, the other side starts in the nearest folder above it. */
export function tracePairs(before: Workspace, after: Workspace, agent: AgentId): TracePair[] {
  const traceIn = (workspace: Workspace, folder: string): Trace =>
    surveyOf(workspace).traceFrom(agent, upwardFrom(folder).find((at) => workspace.isFolder(at)) ?? workspace.root);
  return unique([...surveyOf(before).startFolders, ...surveyOf(after).startFolders])
    .sort()
    .map((folder) => ({ folder: after.relative(folder), was: traceIn(before, folder), is: traceIn(after, folder) }));
}

/** Remembers its counts, since most start folders and agents share most of their texts. */
export function createTokenCounter(): (text: string) => number {
  const counts = new Map<string, number>();
  // git may convert line ends on checkout, which is no change of anybody's.
  return (text) => remembered(counts, text, () => estimateTokens(withLineEnd(text, '\n')));
}

export function unwrapped(text: string): string {
  return text.replace(/\s*\n[\s>]*|\s+/g, ' ').trim();
}

/** `textsOf` gives what is counted: by default, all that a session starts with. */
export function changedCosts(
  pairs: readonly TracePair[],
  tokensOf: (text: string) => number,
  textsOf = ({ start }: Trace): string[] => start.map(({ text }) => text),
): FolderCost[] {
  const plain = new Map<string, string>();
  const isAlike = (a: string, b: string): boolean =>
    a === b || remembered(plain, a, unwrapped) === remembered(plain, b, unwrapped);
  return pairs.flatMap(({ folder, was, is }) => {
    const [old, now] = [textsOf(was), textsOf(is)];
    if (old.length === now.length && old.every((text, i) => isAlike(text, now[i] ?? ''))) return [];
    const [before = 0, after = 0] = [old, now].map((texts) => sum(texts.map(tokensOf)));
    return before === after ? [] : [{ folder: folder || '.', before, after }];
  });
}
