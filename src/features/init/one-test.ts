import { fileIn } from '../../references/commands/manifest-files.js';
import { dependenciesOf, packageIn } from '../../references/commands/runners/node-packages.js';
import type { Workspace } from '../../workspace/workspace.js';
import { withoutLauncher } from './jobs.js';
import { executorOf } from './toolchains/node.js';
import type { UsedCommand } from './used-commands.js';

/** What picks some tests out of all. */
const SELECTOR =
  / (?:--tests|-run|-k|-t|-Dtest=\S*|--filter[ =]\S*~\S*)(?: |$)|::|[._]test\.\w+|\/test_\w+\.py|_spec\.rb|\.spec\.\w+/;

/** Each runner, with the words that follow its name to run one test. */
const RUNNERS: [RegExp, string][] = [
  [/^pytest\b/, '<file>::<test>'],
  [/^go test\b(?=(?:.* (-tags[ =]\S+))?)/, './<package> -run <TestName>'],
  [/^cargo (?:test|nextest run)\b/, '<name>'],
  [/^(?:\.\/)?gradlew? test\b/, "--tests '<Class.method>'"],
  [/^(?:\.\/)?mvnw? test\b/, '-Dtest=<Class>'],
  [/^dotnet test\b/, '--filter <name>'],
  [/^swift test\b/, '--filter <name>'],
  [/^(?:(?:bin\/)?(?:rspec|rails test)|mix test)\b/, '<file>:<line>'],
  [/^(?:(?:\S*\/)?(?:phpunit|pest)|(?:bun|deno) test|jest|vitest run)\b/, '<file>'],
];

export function selectsTests(line: string): boolean {
  return SELECTOR.test(line);
}

/** How to run one test: as the guide shows it, or else with the runner that the folder's commands or manifest name. */
export function oneTestIn(
  workspace: Workspace,
  folder: string,
  used: readonly UsedCommand[],
  offered: readonly string[],
): string | undefined {
  const shown = used.find(({ source, line }) => source === 'guide' && selectsTests(line));
  if (shown) return shown.line;
  for (const line of [...used.map((command) => command.line), ...offered, ...nodeRunnerIn(workspace, folder)]) {
    const bare = withoutLauncher(line);
    for (const [runner, rest] of RUNNERS) {
      const [call, flag] = runner.exec(bare) ?? [];
      if (call) return [line.slice(0, -bare.length) + call, flag, rest].filter(Boolean).join(' ');
    }
  }
  return undefined;
}

function nodeRunnerIn(workspace: Workspace, folder: string): string[] {
  const found = packageIn(workspace, folder);
  // In a workspace each package has a configuration of its own.
  if (!found?.fields || found.fields.workspaces || fileIn(workspace, folder, ['pnpm-workspace.yaml'])) return [];
  const dependencies = dependenciesOf(found);
  const runner = dependencies.includes('vitest') ? 'vitest run' : dependencies.find((name) => name === 'jest');
  return runner ? [`${executorOf(workspace, folder)} ${runner}`] : [];
}
