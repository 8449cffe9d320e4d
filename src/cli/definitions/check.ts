import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { AgentbriefError } from '../../text/errors.js';
import { closest } from '../../text/words.js';
import { define } from '../define.js';
import type { SharedOptions } from '../invocation.js';

export function defineCheck(program: Command): void {
  const check = define(program, {
    usage: 'check [dir]',
    summary: "find what is wrong with a repository's instructions (the default)",
    isDefault: true,
    formats: ['sarif', 'github'],
    examples: [
      ['check packages/api', 'only what reaches an agent that works there'],
      ['check --agent codex,claude --strict', 'judge for two agents, and fail on warnings too'],
      ['check --since origin/main --format github', 'annotate what a pull request brought'],
      ['check --fix --dry-run', 'see the fixes that are certain'],
      ['check --update-baseline', "accept today's findings, and fail only on new ones"],
      ['check --format sarif > agentbrief.sarif', 'for code scanning'],
    ],
    load: async () => (await import('../commands/check.js')).run,
  })
    .option('--strict', 'exit 1 on warnings too')
    .option('--all', 'show every finding in full, hints too')
    .option('--since <ref>', 'only the findings that have come since this branch left the ref')
    .option('--fix', 'make the fixes that are certain; "agentbrief undo" takes them back')
    .option('--dry-run', 'with --fix: show the changes and write nothing')
    .addOption(
      new Option('--update-baseline', 'accept the present errors and warnings').conflicts(['since', 'fix', 'baseline']),
    )
    .option('--no-baseline', 'show the accepted findings too')
    .addOption(new Option('--watch', 'check again after each change').conflicts(['fix', 'updateBaseline']))
    .addOption(
      new Option(
        '--hook <agent>',
        "answer an agent's end-of-turn hook, which setup installs, and always exit 0",
      ).conflicts(['fix', 'updateBaseline', 'watch', 'since']),
    );

  program.hook('preSubcommand', (_, chosen) => {
    if (chosen === check) rejectMistypedCommand(program);
  });
}

// As the default command, check would take a mistyped command for its folder.
function rejectMistypedCommand(program: Command): void {
  const [word] = program.args;
  if (word === undefined || word === 'check' || !/^\w[\w-]*$/.test(word)) return;
  if (existsSync(resolve(program.opts<SharedOptions>().C ?? '.', word))) return;
  const names = [...program.commands.map((command) => command.name()), 'help'];
  const guess = closest(word, names) ?? names.find((name) => name.startsWith(word));
  const help = guess ? `did you mean ${guess}?` : 'see agentbrief --help';
  throw new AgentbriefError(`"${word}" is neither a command nor a folder; ${help}`);
}
