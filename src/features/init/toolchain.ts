import type { Workspace } from '../../workspace/workspace.js';

/** What a command is for, in the order that AGENTS.md lists them. */
export const JOBS = [
  'Set up',
  'Run',
  'Build',
  'Test',
  'One test',
  'Lint',
  'Type-check',
  'Format',
  'Check',
  'Generate',
] as const;

export type Job = (typeof JOBS)[number];

export interface Offered {
  job: Job;
  line: string;
  /** It comes with the language's tools, and gives way to a task that the project wrote for the same job. */
  isGeneric?: boolean;
}

/** One ecosystem's commands, as far as a folder's manifests give them. */
export interface Toolchain {
  manifests: readonly string[];
  commandsIn(workspace: Workspace, folder: string): Offered[];
  /** Its tasks that deploy, publish or change a database. */
  gatedIn?(workspace: Workspace, folder: string): string[];
  /** Whether the commands of a folder above already reach this one, as in a Cargo workspace. */
  isPartOf?(workspace: Workspace, folder: string, above: string): boolean;
}

/** The usual names of each job's task, the likeliest first. */
export const TASK_NAMES: Record<Job, string[]> = {
  'Set up': ['setup', 'bootstrap', 'deps', 'install-deps', 'install-dev'],
  Run: ['dev', 'start', 'serve', 'run'],
  Build: ['build', 'compile'],
  Test: ['test', 'tests', 'test:unit', 'test-unit', 'unit-test'],
  'One test': [],
  Lint: ['lint', 'lint:check', 'lint-check', 'clippy', 'spotlessCheck'],
  'Type-check': ['typecheck', 'type-check', 'check-types', 'check:types', 'typing', 'tsc', 'mypy'],
  Format: ['format', 'fmt', 'spotlessApply'],
  Check: ['check', 'verify', 'validate', 'quality'],
  Generate: ['generate', 'codegen', 'gen', 'generate-types'],
};

const GATED_TASK =
  /^(?:(?:deploy|publish|release)(?:[:_-](?:prod|production|staging))?|migrate|db[:_-](?:migrate|push|reset|drop))$/;

/** For each job, the task that bears one of its usual names. */
export function tasksByJob(names: ReadonlySet<string>, lineOf: (name: string) => string): Offered[] {
  return JOBS.flatMap((job) => {
    const name = TASK_NAMES[job].find((candidate) => names.has(candidate));
    return name === undefined ? [] : [{ job, line: lineOf(name) }];
  });
}

export function gatedTasks(names: Iterable<string>, lineOf: (name: string) => string): string[] {
  return [...names].filter((name) => GATED_TASK.test(name)).map(lineOf);
}

export function generic(lines: Partial<Record<Job, string | undefined>>): Offered[] {
  return JOBS.flatMap((job) => {
    const line = lines[job];
    return line === undefined ? [] : [{ job, line, isGeneric: true }];
  });
}
