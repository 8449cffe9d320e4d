import { withHookDelivery } from './hook-delivery/session.js';
import type { AgentId } from './ids.js';
import { type Launch, type Load, noRemarks, type Trace } from './model.js';
import { AGENTS } from './registry.js';

/** What an agent is told when it starts and then reads these files, in order. */
export function trace(agent: AgentId, launch: Launch, reads: readonly string[] = []): Trace {
  const remarks = noRemarks();
  const session = withHookDelivery(agent, launch, remarks, AGENTS[agent].launch(launch, remarks));
  const onTouch = reads.flatMap((path) => session.read(path));
  const { start } = session;
  const afterCompact = session.compact();
  return { agent, startFolder: launch.startFolder, start, onTouch, afterCompact, ...remarks };
}

/** Whether a load brings a file's own text, as opposed to a mention of it, a value from it or a later piece. */
export function isArrival(load: Load): boolean {
  return load.reason !== 'listed' && load.reason !== 'settings' && !load.isContinuation;
}

/** The entries of the list of skills and subagents, which a session pays for whether or not it uses any. */
export function listingsOf({ onRequest }: Pick<Trace, 'onRequest'>): string[] {
  return onRequest.flatMap(({ listing }) => listing?.text ?? []);
}
