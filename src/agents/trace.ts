import { flatMapped } from '../text/collections.js';
import type { AgentId } from './ids.js';
import type { Launch, Load, Remarks, Trace } from './model.js';
import { AGENTS } from './registry.js';

/** What an agent is told when it starts and then reads these files, in order. */
export function trace(agent: AgentId, launch: Launch, reads: readonly string[] = []): Trace {
  const remarks: Remarks = { onRequest: [], skipped: [], faults: [], scoped: [] };
  const session = AGENTS[agent].launch(launch, remarks);
  const onTouch = flatMapped(reads, (path) => session.read(path));
  const { start } = session;
  const afterCompact = session.compact();
  // Field by field, because a spread is slow and a survey makes thousands of traces.
  const { onRequest, skipped, faults, scoped, halt, budget } = remarks;
  const { startFolder } = launch;
  return { agent, startFolder, start, onTouch, afterCompact, onRequest, skipped, faults, scoped, halt, budget };
}

/** Whether a load brings a file's own text, as opposed to a mention of it, a value from it or a later piece. */
export function isArrival(load: Load): boolean {
  return load.reason !== 'listed' && load.reason !== 'settings' && !load.isContinuation;
}
