import type { Command } from 'commander';
import { define } from '../define.js';

export function defineOverview(program: Command): void {
  define(program, {
    usage: 'map',
    summary: 'show which folder costs what, for which agent',
    examples: [
      ['map', 'the tree of instruction files, with the tokens that each agent starts with'],
      ['map --html map.html', 'one offline page with the text of every session, and the findings'],
    ],
    load: async () => (await import('../commands/map.js')).run,
  })
    .option('--all', 'give every folder and file its own row')
    .option('--html <file>', 'write the map as one self-contained page')
    .option('--force', 'let --html replace a file that is not an earlier map');
}
