import type { Command } from 'commander';

export function defineSplit(_program: Command): void {}
