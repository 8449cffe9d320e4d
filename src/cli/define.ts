import type { Command } from 'commander';
import { createInvocation, type ExitCode, type Invocation, type SharedOptions } from './invocation.js';

/** A command's code. It gets the positional arguments as commander parsed them, and its own flags. */
export type Run<Args extends unknown[], Flags> = (
  invocation: Invocation,
  args: Args,
  flags: Flags,
) => ExitCode | Promise<ExitCode>;

export interface Definition {
  /** The name and the arguments, as in "context [file...]". */
  usage: string;
  /** The question that it answers, or what it does. */
  summary: string;
  /** Pairs of a command line, without "agentbrief", and what it does. */
  examples: [string, string][];
  /** Beyond text and json. */
  formats?: string[];
  isDefault?: boolean;
  /** A dynamic import, so that a command's code loads only when it runs. */
  load(): Promise<Run<never, never>>;
}

/** Adds a command, and returns it for its own options. */
export function define(parent: Command, definition: Definition): Command {
  const { usage, summary, examples, formats = [], isDefault = false, load } = definition;
  const command = parent.command(usage, { isDefault }).description(summary);
  return command.addHelpText('after', examplesText(examples)).action(async () => {
    const invocation = createInvocation(command.optsWithGlobals<SharedOptions>(), ['text', 'json', ...formats]);
    const run = await load();
    process.exitCode = await run(invocation, command.processedArgs as never, command.opts() as never);
  });
}

/** For an option that may be given several times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function examplesText(examples: Definition['examples']): string {
  return `\nExamples:\n${examples.map(([line, effect]) => `  # ${effect}\n  agentbrief ${line}`.trimEnd()).join('\n')}`;
}
