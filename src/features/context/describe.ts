import { approvalOf } from '../../agents/hook-delivery/installed.js';
import type { AgentId } from '../../agents/ids.js';
import { maskedTextOf } from '../../agents/masked-text.js';
import type { Launch, Load, Skip, Trace } from '../../agents/model.js';
import { AGENTS } from '../../agents/registry.js';
import { trace } from '../../agents/trace.js';
import { maskSecrets } from '../../text/secrets.js';
import { tokenCounter } from '../../text/tokens.js';
import type { Workspace } from '../../workspace/workspace.js';
import { nearMissesOf } from './near-misses.js';
import type { AgentContext, ContextResult, Entry, Skipped } from './result.js';

/** One agent's session as it really goes, with all that it misses. */
export interface SessionView {
  trace: Trace;
  missed: Skip[];
}

export function viewSession(agent: AgentId, launch: Launch, reads: readonly string[]): SessionView {
  const session = trace(agent, launch, reads);
  if (!session.halt) return { trace: session, missed: nearMissesOf(launch, session, reads) };
  const nothing = { start: [], onTouch: [], afterCompact: [], onRequest: [], scoped: [] };
  return { trace: { ...session, ...nothing }, missed: [session.halt] };
}

export function toContextResult(launch: Launch, views: readonly SessionView[], withText: boolean): ContextResult {
  const { workspace, startFolder } = launch;
  const tokensOf = tokenCounter();
  const toEntry = (load: Load): Entry => {
    const { path, reason, via, text, isContinuation, truncated, uncertain, listing } = load;
    return {
      path: workspace.relative(path),
      reason,
      ...(via !== undefined && { via: workspace.relative(via) }),
      ...(load.isFromHook && { hook: true }),
      bytes: truncated?.keptBytes ?? Buffer.byteLength(text),
      tokens: tokensOf(text),
      ...(isContinuation && { continued: true }),
      ...(truncated && { truncated: { keptBytes: truncated.keptBytes, line: truncated.line } }),
      ...(uncertain !== undefined && { uncertain }),
      ...(listing && {
        listing: {
          tokens: tokensOf(listing.text),
          ...(listing.cut && { cut: listing.cut.message }),
          ...(withText && { text: maskSecrets(listing.text) }),
        },
      }),
      ...(withText && { text: maskedTextOf(load) }),
    };
  };
  const agents = views.map(
    ({ trace: { agent, start, onTouch, afterCompact, onRequest, hasHook }, missed }): AgentContext => ({
      agent,
      basis: AGENTS[agent].basis,
      version: AGENTS[agent].version,
      ...(hasHook && { hook: approvalOf(agent) }),
      start: start.map(toEntry),
      onTouch: onTouch.map(toEntry),
      afterCompact: afterCompact.map(toEntry),
      onRequest: onRequest.map(toEntry),
      skipped: missed.map((skip) => toSkipped(workspace, skip)),
    }),
  );
  return { schemaVersion: 1, startFolder: workspace.relative(startFolder) || '.', agents };
}

function toSkipped(workspace: Workspace, { path, reason, message, help }: Skip): Skipped {
  return { path: workspace.relative(path), reason, message: maskSecrets(message), ...(help && { help: help }) };
}
