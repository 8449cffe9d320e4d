import type { Command } from 'commander';

export function defineBridge(_program: Command): void {}
