import { createRequire } from 'node:module';
import type { Command } from 'commander';
import { define } from '../define.js';
import type { ExitCode, Invocation } from '../invocation.js';

function servers(): typeof import('../../servers.js') {
  return createRequire(import.meta.url)('./servers.js');
}

export function defineServers(program: Command): void {
  define(program, {
    usage: 'lsp',
    summary: 'serve an editor: findings as you type, fixes, hover and completion',
    examples: [['lsp --stdio', 'what an editor starts']],
    load:
      async () =>
      async ({ agents }: Invocation): Promise<ExitCode> => {
        await servers().serveEditor(agents);
        return 0;
      },
  })
    .option('--stdio', 'talk over stdin and stdout, which is the only way')
    .option('--clientProcessId <id>', "the editor's process, with which the server ends");
  define(program, {
    usage: 'mcp',
    summary: 'serve an agent or chat program over MCP: instructions, check, why and memory',
    examples: [['-C /path/to/repository mcp', 'what a client starts; it talks over stdin and stdout']],
    load:
      async () =>
      async ({ cwd, agents, user }: Invocation): Promise<ExitCode> => {
        await servers().serveAgent({ cwd, agents, user });
        return 0;
      },
  });
}
