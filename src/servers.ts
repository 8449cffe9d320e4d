// A bundle of its own, which the CLI loads on demand, so that no other command starts slower for these.
import type { AgentId } from './agents/ids.js';

export async function serveEditor(agents: readonly AgentId[] | undefined): Promise<void> {
  (await import('./lsp/server.js')).serve(agents);
}
