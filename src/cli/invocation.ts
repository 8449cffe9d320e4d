import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { type AgentId, toAgentId } from '../agents/ids.js';
import { AgentbriefError } from '../text/errors.js';
import { toJson } from '../text/json.js';
import { createPaint, forTerminal, type Paint } from '../text/paint.js';
import { listed } from '../text/words.js';
import { portable } from '../workspace/paths.js';
import { realFolder } from '../workspace/real-folder.js';
import type { User } from '../workspace/workspace.js';

/** 0: fine. 1: faults, drift or a mismatch. To exit with 2, throw an `AgentbriefError`. */
export type ExitCode = 0 | 1;

export interface SharedOptions {
  C?: string;
  agent?: string[];
  format?: string;
}

/** One run of a command: where, for whom, and the only ways to print. All of them mask secrets and escape codes. */
export interface Invocation {
  /** The real current folder, after -C. */
  cwd: string;
  /** From --agent. */
  agents: AgentId[] | undefined;
  format: string;
  user: User;
  /** Whether a person can answer a question. */
  isInteractive: boolean;
  paint: Paint;
  /** A path that the user typed, made absolute. */
  pathOf(typed: string): string;
  /** A result, to stdout. */
  print(text: string): void;
  /** A result, to stdout, with `schemaVersion` first. */
  printJson(document: object): void;
  /** Progress or a message, to stderr. */
  tell(text: string): void;
}

export function createInvocation(options: SharedOptions, formats: readonly string[]): Invocation {
  const format = options.format ?? 'text';
  if (!formats.includes(format)) {
    throw new AgentbriefError(`unknown format "${format}"; this command has ${listed(formats)}`);
  }
  const { env, stdin, stdout, stderr } = process;
  const hasColour = format === 'text' && stdout.isTTY && !env.NO_COLOR && env.TERM !== 'dumb';
  const cwd = realFolder(options.C ?? '.');
  return {
    cwd,
    agents: options.agent?.map(toAgentId),
    format,
    user: { home: portable(resolve(homedir())), env },
    isInteractive: format === 'text' && Boolean(stdin.isTTY && stdout.isTTY),
    paint: createPaint(hasColour),
    pathOf: (typed) => portable(resolve(cwd, typed)),
    print: (text) => stdout.write(`${forTerminal(text, hasColour)}\n`),
    printJson: (document) => stdout.write(`${toJson({ schemaVersion: 1, ...document })}\n`),
    tell: (text) => stderr.write(`${forTerminal(text, hasColour)}\n`),
  };
}
