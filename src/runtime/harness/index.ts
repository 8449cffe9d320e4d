import { Session } from './session.js';
import { settingsOf } from './settings.js';
import type { AgentsContextOptions, AgentsSession } from './types.js';

export { AgentbriefError } from '../../text/errors.js';
export type { AgentsContextOptions, AgentsSession, ContextFile, ContextWarning } from './types.js';

/**
 * The project's instructions, to append to a system prompt, or "" when it has none.
 * Throws an `AgentbriefError` when a file exists and cannot be read.
 */
export function loadAgentsContext(options: AgentsContextOptions = {}): string {
  return createAgentsSession(options).prompt;
}

/** The same prompt, with what a longer conversation needs: nested files, compaction, reloading and warnings. */
export function createAgentsSession(options: AgentsContextOptions = {}): AgentsSession {
  return new Session(settingsOf(options));
}
