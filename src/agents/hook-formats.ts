// Apart from the registry, so that the hook's small bundle holds no loading model.
import type { HookFormat } from './hook-format.js';
import { type AgentId, forEachAgent } from './ids.js';

export const HOOK_FORMATS: Record<AgentId, HookFormat | undefined> = forEachAgent(
  (id) => require(`./${id}/hooks.ts`).hooks,
);
