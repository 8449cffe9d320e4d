// Apart from the registry, so that the guard's small bundle holds no loading model.
import { claudeHooks } from './claude/hooks.js';
import { codexHooks } from './codex/hooks.js';
import { copilotHooks } from './copilot/hooks.js';
import { cursorHooks } from './cursor/hooks.js';
import { geminiHooks } from './gemini/hooks.js';
import type { HookFormat } from './hook-format.js';
import type { AgentId } from './ids.js';
import { kiroHooks } from './kiro/hooks.js';
import { opencodeHooks } from './opencode/hooks.js';

export const HOOK_FORMATS: Record<AgentId, HookFormat | undefined> = {
  codex: codexHooks,
  claude: claudeHooks,
  kiro: kiroHooks,
  copilot: copilotHooks,
  cursor: cursorHooks,
  gemini: geminiHooks,
  opencode: opencodeHooks,
};
