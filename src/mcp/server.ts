import { type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { Session } from '../session/session.js';
import { AgentbriefError, causeOf } from '../text/errors.js';
import { forTerminal } from '../text/paint.js';
import { VERSION } from '../text/version.js';
import { INSTRUCTION_TOOLS } from './instruction-tools.js';
import { MEMORY_TOOLS } from './memory-tools.js';
import type { Setting, Tool } from './tool.js';

/** Serves an agent on stdin and stdout until it leaves. */
export function serve(start: Omit<Setting, 'session'>): void {
  const setting = { ...start, session: new Session(start.cwd, start.agents) };
  serveStdio(() => {
    const server = new McpServer({ name: 'agentbrief', version: VERSION });
    for (const tool of [...INSTRUCTION_TOOLS, ...MEMORY_TOOLS]) {
      const { name, description, input, isReadOnly } = tool;
      const annotations = {
        readOnlyHint: isReadOnly,
        openWorldHint: false,
        ...(!isReadOnly && { destructiveHint: false }),
      };
      server.registerTool(name, { description, inputSchema: input, annotations }, (fields) =>
        call(tool, fields, setting),
      );
    }
    return server;
  });
}

async function call(tool: Tool, fields: Record<string, unknown>, setting: Setting): Promise<CallToolResult> {
  const contentOf = (text: string): CallToolResult['content'] => [{ type: 'text', text: forTerminal(text, false) }];
  try {
    // An agent asks right after it writes, sooner than a watcher would tell.
    setting.session.refresh();
    return { content: contentOf(await tool.run(fields, setting)) };
  } catch (error) {
    const cause = error instanceof AgentbriefError ? error.message : `unexpected failure: ${causeOf(error)}`;
    return { content: contentOf(cause), isError: true };
  }
}
