import { CommanderError } from 'commander';
import { AgentbriefError, causeOf, errorCode } from '../text/errors.js';
import { printableLine } from '../text/printable.js';
import { maskSecrets } from '../text/secrets.js';
import { createProgram } from './program.js';

function describeFailure(error: unknown): string {
  if (error instanceof AgentbriefError) return error.message;
  if (error instanceof CommanderError) {
    return `${error.message.replace(/^error: /, '').replace(/\n/g, ' ')}; see agentbrief --help`;
  }
  if (/native binding/i.test(causeOf(error))) {
    return 'the Markdown parser has no binary for this system; install again without --omit=optional';
  }
  return `unexpected failure: ${causeOf(error)}; set AGENTBRIEF_DEBUG=1 to see where`;
}

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? process.exitCode : 2));

createProgram()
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
