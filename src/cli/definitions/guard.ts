import type { Command } from 'commander';
import { AgentbriefError } from '../../text/errors.js';
import { closest } from '../../text/words.js';
import { collect, define } from '../define.js';

const WRITE = 'make the change; without it, only show it';

export function defineGuard(program: Command): void {
  const guard = program.command('guard').description('have hooks refuse the edits and commands that must never happen');
  guard.hook('preSubcommand', refuseUnknownCommand);
  define(guard, {
    usage: 'suggest',
    summary: 'suggest guards for your own "never" rules, migrations, infrastructure and generated files (the default)',
    isDefault: true,
    examples: [['guard', 'see which guards this repository calls for']],
    load: async () => (await import('../commands/guard-suggest.js')).run,
  }).option('--write', 'add them all');
  define(guard, {
    usage: 'add',
    summary: 'write a guard as a rule in AGENTS.md and as a hook for each agent',
    examples: [
      ['guard add --path "db/migrations/**" --existing-only --ci', 'let agents add migrations, but not edit old ones'],
      ['guard add --command "terraform apply" --reason "CI deploys" --write', 'refuse a command, and say why'],
    ],
    load: async () => (await import('../commands/guard-add.js')).run,
  })
    .option('--path <glob>', 'files that no agent may change; may be repeated', collect)
    .option('--command <words>', 'a command that no agent may run; may be repeated', collect)
    .option('--reason <text>', 'why, or what to do instead; the agent is told')
    .option('--existing-only', 'let agents add new files there')
    .option('--ci', 'have "guard check" fail when these files change')
    .option('--write', WRITE);
  define(guard, {
    usage: 'list',
    summary: 'show the guards, their holes, and the trust that each user must still give',
    examples: [['guard list', 'see where each agent is guarded']],
    load: async () => (await import('../commands/guard-list.js')).run,
  });
  define(guard, {
    usage: 'remove [guard...]',
    summary: 'remove guards; with the last one go the hooks',
    examples: [
      ['guard remove --command "terraform apply" --write', 'remove one guard'],
      ['guard remove --all', 'see what removing them all would change'],
    ],
    load: async () => (await import('../commands/guard-remove.js')).run,
  })
    .option('--path <glob>', 'the guard on these files; may be repeated', collect)
    .option('--command <words>', 'the guard on this command; may be repeated', collect)
    .option('--all', 'every guard')
    .option('--write', WRITE);
  define(guard, {
    usage: 'install [folder...]',
    summary: 'renew the hooks, or extend them to sessions that start in these folders',
    examples: [
      ['guard install packages/api', 'guard the agents that are started in that folder'],
      ['guard install --personal', 'guard every folder on this machine, for the agents that allow it'],
    ],
    load: async () => (await import('../commands/guard-install.js')).run,
  })
    .option('--all-folders', 'every folder with instructions or on the way to a guarded path, however many')
    .option('--no-links', 'give subfolders copies of the settings, for teammates whose git makes no links')
    .option('--personal', 'also in your own uncommitted settings, which count in every folder')
    .option('--write', WRITE);
  define(guard, {
    usage: 'check',
    summary: 'fail if files under a --ci guard have changed, by any means',
    examples: [['guard check --since main', 'check this branch']],
    load: async () => (await import('../commands/guard-check.js')).run,
  }).requiredOption('--since <ref>', 'the branch or commit to compare with');
}

// A slip would otherwise reach the default command as one argument too many.
function refuseUnknownCommand({ args: [word], commands }: Command): void {
  const names = commands.map((command) => command.name());
  if (word === undefined || word.startsWith('-') || [...names, 'help'].includes(word)) return;
  const guess = closest(word, names);
  const help = guess ? `did you mean ${guess}?` : `choose from ${names.join(', ')}`;
  throw new AgentbriefError(`unknown command "guard ${word}"; ${help}`);
}
