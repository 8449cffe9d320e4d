import type { Command } from 'commander';
import { define } from '../define.js';

export function defineSplit(program: Command): void {
  define(program, {
    usage: 'split',
    summary: 'move text to the folder, rule, skill or page where it is needed, or to fit a limit',
    examples: [
      ['split', 'show each move with its evidence, and change nothing'],
      ['split --fit', "move just enough to get under each agent's byte limit and budget"],
      ['split --fit 4000', 'and under 4,000 tokens at start'],
      ['split --review', 'decide move by move'],
      ['split --save-plan plan.json', 'save the moves, to correct them'],
      ['split --plan plan.json --write', 'apply the corrected plan'],
    ],
    load: async () => (await import('../commands/split.js')).run,
  })
    .option('--write', 'make the changes')
    .option('--fit [tokens]', 'move the least that makes every chain of files fit, reference material too')
    .option('--start <folder>', 'with --fit: hold only the sessions that start there to the token budget')
    .option('--review', 'ask about each move, at a terminal')
    .option('--save-plan <file>', 'save the moves as JSON')
    .option('--plan <file>', 'take the moves from a saved plan');
}
