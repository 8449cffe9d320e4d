// A bundle of its own, which the CLI loads on demand, so that no other command starts slower for these.

import type { AgentId } from './agents/ids.js';
import type { Setting } from './mcp/tool.js';

export async function serveEditor(agents: readonly AgentId[] | undefined): Promise<void> {
  (await import('./lsp/server.js')).serve(agents);
}

export async function serveAgent(start: Omit<Setting, 'session'>): Promise<void> {
  (await import('./mcp/server.js')).serve(start);
}
