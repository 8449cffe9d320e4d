import { type Command, Option } from 'commander';
import { define } from '../define.js';

export function defineBridge(program: Command): void {
  define(program, {
    usage: 'bridge',
    summary: 'make every AGENTS.md, rule and skill reach each agent exactly once',
    examples: [
      ['bridge --agent claude,copilot,gemini', 'see the smallest change that does it for these agents'],
      ['bridge --agent claude --write', 'make the change'],
      ['bridge --strategy import', 'use @AGENTS.md stubs, which also work on Windows'],
    ],
    load: async () => (await import('../commands/bridge.js')).run,
  })
    .option('--write', 'make the change; without it, only show it')
    .option('--strategy <name>', 'none, symlink, import or settings, in place of the smallest that is right')
    .option('--explain', 'also say why each other strategy was rejected')
    .option('--no-links', 'pick the best strategy that makes no symlink')
    .option('--move', 'move always-on text that some agents miss to AGENTS.md (default: if there is none yet)')
    .option('--no-move', 'never do that')
    .option('--hooks', 'add a hook that brings Codex, Gemini CLI and opencode nested files and scoped rules')
    .option('--no-hooks', 'take that hook out')
    .option('--no-user', "leave this machine's own files, such as CLAUDE.local.md, out of account");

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
