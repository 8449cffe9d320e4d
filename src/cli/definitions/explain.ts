import type { Command } from 'commander';

export function defineExplain(_program: Command): void {}
