import type { Command } from 'commander';

export function defineInspect(_program: Command): void {}
