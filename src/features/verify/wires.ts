import { claudeWire } from '../../agents/claude/wire.js';
import { codexWire } from '../../agents/codex/wire.js';
import { copilotWire } from '../../agents/copilot/wire.js';
import { geminiWire } from '../../agents/gemini/wire.js';
import type { AgentId } from '../../agents/ids.js';
import { opencodeWire } from '../../agents/opencode/wire.js';
import type { Wire } from '../../agents/wire.js';

export type DrivenAgent = Exclude<AgentId, 'kiro' | 'cursor'>;

export const WIRES: Record<DrivenAgent, Wire> = {
  codex: codexWire,
  claude: claudeWire,
  copilot: copilotWire,
  gemini: geminiWire,
  opencode: opencodeWire,
};

export const DRIVEN_AGENTS = Object.keys(WIRES) as DrivenAgent[];

export function isDriven(agent: AgentId): agent is DrivenAgent {
  return agent in WIRES;
}
