import type { Runner } from './runner.js';
import { CARGO } from './runners/cargo.js';
import { COMPOSER } from './runners/composer.js';
import { DENO } from './runners/deno.js';
import { GO } from './runners/go.js';
import { JUST } from './runners/just.js';
import { MAKE } from './runners/make.js';
import { MISE } from './runners/mise.js';
import { NODE } from './runners/node.js';
import { PYTHON } from './runners/python.js';
import { TASK } from './runners/task.js';

const RUNNERS: readonly Runner[] = [NODE, DENO, MAKE, JUST, TASK, MISE, COMPOSER, CARGO, GO, PYTHON];

export const RUNNER_BY_PROGRAM: ReadonlyMap<string, Runner> = new Map(
  RUNNERS.flatMap((runner) => runner.programs.map((program) => [program, runner] as const)),
);
