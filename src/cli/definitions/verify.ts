import { type Command, Option } from 'commander';
import { define } from '../define.js';

export function defineVerify(program: Command): void {
  define(program, {
    usage: 'verify [file...]',
    summary: 'run the installed agents against a mock model, and see whether they send what is predicted',
    examples: [
      ['verify', 'try each agent on the PATH; this needs no account and spends no tokens'],
      ['verify src/app.ts --agent claude --after-compact', 'also after reading a file, and after a compaction'],
      ['verify --canary --agent kiro', 'make a copy with passphrases, for an agent that cannot be driven'],
      ['verify --answer reply.txt', "compare that agent's reply with the prediction"],
    ],
    load: async () => (await import('../commands/verify.js')).run,
  })
    .addOption(new Option('--after-compact', 'also force a compaction').conflicts(['canary', 'answer']))
    .option('--no-user', 'leave out your own files, ignored files and the folders above the repository')
    .option('--timeout <seconds>', 'stop an agent that takes longer', '45')
    .addOption(new Option('--canary', 'make a copy with a passphrase in each instruction file').conflicts('answer'))
    .option('--answer <file>', "read an agent's reply to the canary's question; - is stdin");
}
