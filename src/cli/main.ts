import { type Command, CommanderError } from 'commander';
import { AgentbriefError, causeOf, errorCode } from '../text/errors.js';
import { printableLine } from '../text/printable.js';
import { maskSecrets } from '../text/secrets.js';
import { createProgram } from './program.js';

/** The command whose help lists the flags in question, as in "agentbrief guard add". */
let commandLine = 'agentbrief';

function followSubcommands(command: Command, line: string): Command {
  for (const child of command.commands) followSubcommands(child, `${line} ${child.name()}`);
  return command.hook('preSubcommand', (_parent, child) => {
    if (command.args.includes(child.name())) commandLine = `${line} ${child.name()}`;
  });
}

function describeFailure(error: unknown): string {
  if (error instanceof AgentbriefError) return error.message;
  if (error instanceof CommanderError) {
    const cause = error.message.replace(/^error: |\.$/g, '').replace(/\n/g, ' ');
    return `${cause}; see ${commandLine} --help`;
  }
  if (/native binding/i.test(causeOf(error))) {
    return 'satteri, the Markdown parser, is not installed for this system; install again, without --omit=optional';
  }
  return `unexpected failure: ${causeOf(error)}; set AGENTBRIEF_DEBUG=1 to see where`;
}

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? process.exitCode : 2));

followSubcommands(createProgram(), commandLine)
  .parseAsync()
  .catch((error: unknown) => {
    const isHelpOrVersion = error instanceof CommanderError && error.exitCode === 0;
    if (!isHelpOrVersion) {
      process.stderr.write(`agentbrief: ${printableLine(maskSecrets(describeFailure(error)))}\n`);
      if (process.env.AGENTBRIEF_DEBUG && error instanceof Error)
        process.stderr.write(`${maskSecrets(error.stack ?? '')}\n`);
      process.exitCode = 2;
    }
  });
