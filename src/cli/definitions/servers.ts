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
}
