import type { Command } from 'commander';
import { define } from '../define.js';

export function defineDiff(program: Command): void {
  define(program, {
    usage: 'diff [ref]',
    summary: 'show how a change alters what agents are told',
    formats: ['markdown'],
    examples: [
      ['diff', 'compare the working tree with where this branch left the main branch'],
      ['diff HEAD', 'only what is not committed yet'],
      ['diff --format markdown', 'as a pull-request comment, empty when nothing changed'],
    ],
    load: async () => (await import('../commands/diff.js')).run,
  }).option('--strict', 'exit 1 when text that nobody edited stops arriving');
}
