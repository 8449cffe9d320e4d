import type { Command } from 'commander';

export function defineRepair(_program: Command): void {}
