import type { Command } from 'commander';
import { collect, define } from '../define.js';

export function defineRepair(program: Command): void {
  define(program, {
    usage: 'init',
    summary: 'write a short AGENTS.md from what the repository shows, or add the sections that it lacks',
    examples: [
      ['init', 'answer a few questions and see the file before it is written'],
      ['init --write --no-questions', 'write only what the repository itself tells'],
      ['init --write --pitfall "The tests need Docker."', 'give an answer without a terminal'],
    ],
    load: async () => (await import('../commands/init.js')).run,
  })
    .option('--write', 'make the change')
    .option('--no-questions', 'at a terminal, do not ask for what the repository does not tell')
    .option('--purpose <text>', 'what the project is')
    .option('--not <text>', 'what the project is not')
    .option('--data <text>', 'who owns which data')
    .option('--dependencies <text>', 'which dependencies are allowed')
    .option('--pitfall <text>', 'a known pitfall; may be repeated', collect);
}
