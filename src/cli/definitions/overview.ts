import type { Command } from 'commander';

export function defineOverview(_program: Command): void {}
