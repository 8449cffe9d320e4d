import type { Command } from 'commander';
import { define } from '../define.js';

export function defineInspect(program: Command): void {
  const context = define(program, {
    usage: 'context [file...]',
    summary: 'show what each agent is told at start, after reading these files, and after compaction',
    examples: [
      ['context src/app.ts', 'which files reach which agent once it has read src/app.ts'],
      ['-C packages/api context --agent codex --text', 'the very text that Codex gets when started in a package'],
      ['context src/app.ts --after-compact', 'what is left after a compaction'],
    ],
    load: async () => (await import('../commands/context.js')).run,
  })
    .option('--text', 'print the text that the model gets')
    .option('--after-compact', 'show what is in context right after a compaction')
    .option('--all', 'give every file its own row');

  const why = define(program, {
    usage: 'why <file-or-words...>',
    summary: 'say which agents get a file, a line or some words, when, and if not, why not',
    examples: [
      ['why packages/api/AGENTS.md', 'ask about a file'],
      ['why AGENTS.md:12', 'ask about a line'],
      ['why "never edit migrations"', 'find a rule by its words'],
    ],
    load: async () => (await import('../commands/why.js')).run,
  });

  for (const command of [context, why]) {
    command
      .option('--no-user', 'leave out your own files, ignored files and the folders above the repository')
      .option('--kiro-agent <name>', 'run Kiro as this custom agent');
  }
}
