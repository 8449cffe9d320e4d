import type { Command } from 'commander';

export function defineGuard(_program: Command): void {}
