import { claude } from './claude/model.js';
import { codex } from './codex/model.js';
import { copilot } from './copilot/model.js';
import { cursor } from './cursor/model.js';
import { gemini } from './gemini/model.js';
import type { AgentId } from './ids.js';
import { kiro } from './kiro/model.js';
import type { AgentModel } from './model.js';
import { opencode } from './opencode/model.js';

export const AGENTS: Record<AgentId, AgentModel> = { codex, claude, kiro, copilot, cursor, gemini, opencode };
