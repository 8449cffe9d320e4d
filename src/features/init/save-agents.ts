import { isDeepStrictEqual } from 'node:util';
import { type AgentId, inAgentOrder } from '../../agents/ids.js';
import { CONFIG_FILE, configOf } from '../../config/load.js';
import type { Draft } from '../../edit/draft.js';
import { setSetting } from '../../edit/settings/edit.js';

/** Names the team in the config, so that later commands need no --agent. */
export function saveAgents(draft: Draft, agents: readonly AgentId[]): void {
  const [saved, wanted] = [configOf(draft.workspace).agents ?? [], agents].map(inAgentOrder);
  if (!isDeepStrictEqual(saved, wanted)) setSetting(draft, CONFIG_FILE, ['agents'], wanted);
}
