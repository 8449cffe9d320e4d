import { type Command, InvalidArgumentError, Option } from 'commander';
import { collect, define } from '../define.js';

/** The longest that a timer can wait, in seconds. */
const MAX_COUNT = 2_000_000;

export function defineMemory(program: Command): void {
  defineNote(program);
  defineCheckpoint(program);
  defineResume(program);
  define(program, {
    usage: 'remember <decision...>',
    summary: 'add a lasting decision to the nearest AGENTS.md',
    examples: [['remember "Queues live in Postgres, because Redis lost jobs"', 'tell every later session']],
    load: async () => (await import('../commands/remember.js')).run,
  });
  defineUpkeep(program.command('memory').description('wire notes and checkpoints in, and keep a long journal usable'));
}

function defineNote(program: Command): void {
  const command = define(program, {
    usage: 'note [title]',
    summary: 'add an entry to the journal, SESSION_NOTES.md',
    examples: [
      ['note "Retry limit" --result "Uploads stop after 5 tries" --next "Add jitter"', 'record where the work stands'],
      ['note "Jitter" --result "Added" --check "npm test" --next "Review"', 'run the tests, and record how they ended'],
    ],
    load: async () => (await import('../commands/note.js')).run,
  })
    .option('--result <text>', 'what is now true')
    .option('--next <text>', 'the one next step', once)
    .option('--decision <text>', 'a choice that was made, and why (repeatable)', collect)
    .option('--not-touched <text>', 'what was left alone on purpose (repeatable)', collect)
    .option('--blocker <text>', 'a blocker or an unknown (repeatable)', collect)
    .option('--since <ref>', 'also list the files committed since this revision');
  withChecks(command);
}

function defineCheckpoint(program: Command): void {
  const command = define(program, {
    usage: 'checkpoint [name]',
    summary: 'save or update one task, with the state of its files',
    examples: [
      ['checkpoint retry --goal "Uploads survive outages" --next "Add jitter"', 'start a task'],
      ['checkpoint retry --status complete', 'close it'],
    ],
    load: async () => (await import('../commands/checkpoint.js')).run,
  })
    .option('--goal <text>', 'what the task is for')
    .option('--next <text>', 'the one next step', once)
    .option('--status <status>', 'active, blocked or complete')
    .option('--state <text>', 'the current state')
    .option('--rollback <text>', 'how to take the work back')
    .option('--source <text>', 'a source of truth (repeatable)', collect)
    .option('--done <text>', 'a finished step (repeatable)', collect)
    .option('--boundary <text>', 'what must not be done, or only after asking (repeatable)', collect)
    .option('--blocker <text>', 'what the task waits for (repeatable)', collect)
    .option('--file <path>', 'a further file in play (repeatable)', collect)
    .option('--repo <dir>', 'another repository that the task spans (repeatable)', collect)
    .option(
      '--probe <command>',
      'run a command that shows outside state, and record what it prints (repeatable)',
      collect,
    );
  withChecks(command);
}

function defineResume(program: Command): void {
  define(program, {
    usage: 'resume [name]',
    summary: 'compare a checkpoint with the repository, then give its next step',
    examples: [
      ['resume', 'check the open task, or else show the latest note'],
      ['resume retry --run', 'also run its recorded checks and probes again'],
    ],
    load: async () => (await import('../commands/resume.js')).run,
  })
    .option('--run', 'show the recorded checks and probes, then run them')
    .addOption(timeoutOption())
    .addOption(
      new Option('--hook <agent>', "print for an agent's session-start hook, and always exit 0").conflicts('run'),
    );
}

function defineUpkeep(memory: Command): void {
  define(memory, {
    usage: 'setup',
    summary: 'give agents a rule, a skill and hooks for notes and checkpoints',
    examples: [['memory setup --agent claude,codex --write', 'wire in two agents']],
    load: async () => (await import('../commands/memory-setup.js')).run,
  }).option('--write', 'make the changes, instead of only showing them');
  const list = define(memory, {
    usage: 'list',
    summary: 'list the checkpoints and the newest notes',
    examples: [['memory list --all', 'include old and archived notes']],
    isDefault: true,
    load: async () => (await import('../commands/memory.js')).list,
  });
  const search = define(memory, {
    usage: 'search <words...>',
    summary: 'find the notes, archived ones too, and the checkpoints that hold all these words',
    examples: [['memory search retry limit', 'see what was done about it']],
    load: async () => (await import('../commands/memory.js')).search,
  });
  for (const command of [list, search]) {
    command.option('--limit <count>', 'how many to show', wholeNumber, 20).option('--all', 'show all');
  }
  define(memory, {
    usage: 'archive',
    summary: 'move old notes to SESSION_NOTES.archive.md',
    examples: [['memory archive --keep 10', 'leave only the ten newest']],
    load: async () => (await import('../commands/memory.js')).archive,
  })
    .option('--keep <count>', 'how many of the newest stay (default: 20, or 1 with --before)', wholeNumber)
    .option('--before <date>', 'move only notes from before this day')
    .option('--dry-run', 'only say how many would move');
  define(memory, {
    usage: 'merge',
    summary: 'resolve merge conflicts in notes and checkpoints, keeping every entry whole',
    examples: [['memory merge', 'after git has stopped on SESSION_NOTES.md']],
    load: async () => (await import('../commands/memory.js')).merge,
  });
}

function withChecks(command: Command): void {
  command
    .option('--check <command>', 'run a command, and record how it ended (repeatable)', collect)
    .option('--claimed <command>', 'record a check as claimed but not verified (repeatable)', collect)
    .option('--not-run <command>', 'record a check as not run (repeatable)', collect)
    .addOption(timeoutOption())
    .option('--stdin', 'read the fields as a JSON object from standard input');
}

function timeoutOption(): Option {
  return new Option('--timeout <seconds>', 'stop a command after this long').argParser(wholeNumber).default(1800);
}

function wholeNumber(value: string): number {
  if (/^\d+$/.test(value)) return Math.min(Number(value), MAX_COUNT);
  throw new InvalidArgumentError('It must be a whole number');
}

function once(value: string, earlier: string | undefined): string {
  if (earlier === undefined) return value;
  throw new InvalidArgumentError('There is only one next step');
}
