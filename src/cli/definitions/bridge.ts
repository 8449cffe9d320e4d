import { type Command, Option } from 'commander';
import { define } from '../define.js';

export function defineBridge(program: Command): void {
  define(program, {
    usage: 'undo',
    summary: 'take back the latest change that agentbrief wrote',
    examples: [
      ['undo', 'restore every file of the latest step; run it again for the step before'],
      ['undo --list', 'see the steps that can be undone'],
    ],
    load: async () => (await import('../commands/undo.js')).run,
  })
    .addOption(new Option('--dry-run', 'show the diff and change nothing').conflicts(['forget', 'list']))
    .addOption(new Option('--list', 'list the steps, latest first').conflicts('forget'))
    .option('--forget', "drop the latest step's record and keep its files as they are")
    // The other commands that change files need it, so it is typed here out of habit.
    .addOption(new Option('--write').hideHelp().conflicts('dryRun'));
}
