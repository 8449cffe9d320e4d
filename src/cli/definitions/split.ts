import type { Command } from 'commander';
import { define } from '../define.js';

export function defineSplit(program: Command): void {
  define(program, {
    usage: 'split',
    summary: 'move what is about one folder, kind of file or task out of the root AGENTS.md',
    examples: [
      ['split', 'show each move with its evidence, and change nothing'],
      ['split --review', 'decide move by move'],
      ['split --save-plan plan.json', 'save the moves, to correct them'],
      ['split --plan plan.json --write', 'apply the corrected plan'],
    ],
    load: async () => (await import('../commands/split.js')).run,
  })
    .option('--write', 'make the changes')
    .option('--review', 'ask about each move, at a terminal')
    .option('--save-plan <file>', 'save the moves as JSON')
    .option('--plan <file>', 'take the moves from a saved plan');
}
