import type { Command } from 'commander';
import { define } from '../define.js';

export function defineCheck(program: Command): void {
  define(program, {
    usage: 'check [dir]',
    summary: "find what is wrong with a repository's instructions (the default)",
    isDefault: true,
    examples: [
      ['check ../shop', 'check another repository'],
      ['check --agent codex,claude --strict', 'judge for two agents, and fail on warnings too'],
    ],
    load: async () => (await import('../commands/check.js')).run,
  }).option('--strict', 'exit 1 on warnings too');
}
