import type { Command } from 'commander';
import { define } from '../define.js';

export function defineExplain(program: Command): void {
  define(program, {
    usage: 'explain [rule]',
    summary: 'say what a rule finds and how to fix it',
    examples: [
      ['explain stale-path', "print that rule's page"],
      ['explain', 'list the rules'],
    ],
    load: async () => (await import('../commands/explain.js')).run,
  });
}
