// Tells what a command from a guide or a pipeline is for.
import { nameOf } from '../../workspace/paths.js';
import { JOBS, type Job, TASK_NAMES } from './toolchain.js';

export interface Purpose {
  /** Undefined for a task whose name does not tell. */
  job: Job | undefined;
  /** 0 for a task with the job's usual name, 1 for a tool, 2 for a variant such as "test:e2e". */
  rank: number;
}

const LAUNCHER =
  /^(?:(?:uv|poetry|pdm|hatch|pipenv) run(?: --(?:with|group|extra|python) \S+| --?[\w-]+)*|uvx|bundle exec|npx|bunx|(?:pnpm|yarn) exec|python3? -m) /;
const TASK_CALL =
  /^(?:(?:npm|pnpm|yarn|bun|mise|composer) run|deno task|npm|pnpm|yarn|composer|make|just|task|rake|(?:\.\/)?gradlew?)(?: -\S+)* ([a-z][\w:.-]*)/;
const OWN_SCRIPT = /^(?:(?:ba)?sh )?((?:\.\/)?(?:bin|scripts?|hack|tools)\/[\w-]+|\.\/[\w-]+)(?:\.sh)?$/;

const TOOLS: [Job, RegExp][] = [
  [
    'Set up',
    /^(?:(?:npm|pnpm|yarn|bun) (?:ci|i|install)(?: --\S+)*|yarn|uv sync.*|(?:poetry|bundle|composer|mise) install.*|pip install .*-[er] .*|mix deps\.get)$/,
  ],
  [
    'Test',
    /^(?:(?:go|cargo|dotnet|swift|mix|bun|deno|flutter|dart|(?:bin\/)?rails) test|cargo nextest run|pytest|vitest|jest|(?:bin\/)?rspec|(?:\S*\/)?(?:phpunit|pest)|tox|(?:\.\/)?mvnw?(?: -\S+| clean)* (?:test|verify))(?: |$)/,
  ],
  [
    'Format',
    /^(?:ruff format|black|cargo fmt|gofmt -w|prettier --write|dotnet format|mix format)(?! .*--(?:check|diff|verify))(?: |$)/,
  ],
  [
    'Lint',
    /^(?:ruff check|flake8|eslint|biome (?:check|lint|ci)|golangci-lint run|go vet|cargo clippy|(?:bin\/)?rubocop|swiftlint|(?:pre-commit|prek) run)(?: |$)/,
  ],
  ['Type-check', /^(?:mypy|pyright|basedpyright|ty check|tsc --noEmit|(?:\S*\/)?phpstan)(?: |$)/],
  ['Build', /^(?:(?:go|cargo|dotnet|swift|zig) build|(?:\.\/)?mvnw?(?: -\S+| clean)* (?:package|install))(?: |$)/],
  ['Generate', /^(?:go|buf|sqlc) generate(?: |$)/],
];

export function withoutLauncher(line: string): string {
  return line.replace(LAUNCHER, '');
}

/** Nothing for a command that is none of the project's everyday ones. */
export function purposeOf(line: string): Purpose | undefined {
  const bare = withoutLauncher(line);
  const job = TOOLS.find(([, pattern]) => pattern.test(bare))?.[0];
  if (job) return { job, rank: 1 };
  const script = OWN_SCRIPT.exec(bare)?.[1];
  const task = TASK_CALL.exec(bare)?.[1] ?? (script && nameOf(script));
  if (task === undefined) return undefined;
  const usual = JOBS.find((each) => TASK_NAMES[each].includes(task));
  const variant = (['Build', 'Test', 'Lint'] as const).find((each) =>
    TASK_NAMES[each].includes(task.split(/[:_-]/)[0] ?? ''),
  );
  return usual ? { job: usual, rank: 0 } : { job: variant, rank: 2 };
}

/** The job that a guide's words before a command name, as "Build the application:" does. */
export function jobNamedBy(words: string): Job | undefined {
  return (['Build', 'Format'] as const).find((job) =>
    new RegExp(`^\\W*(?:to )?${job}(?: the(?: \\w+){1,2})?\\W*$`, 'i').test(words),
  );
}
