import type { AgentId } from './ids.js';
import type { AgentModel } from './model.js';

export const AGENTS = {} as Record<AgentId, AgentModel>;
