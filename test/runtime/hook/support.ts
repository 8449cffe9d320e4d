import { answerTo } from '../../../src/runtime/hook/answer.js';
import type { Guard } from '../../../src/runtime/hook/store.js';
import { tryGit } from '../../../src/workspace/git.js';
import { commitAll, repository, type Tree } from '../../support/tree.js';

/** A committed repository with these guards, and ways to ask its hook. Each gives the refusal, or undefined. */
export function guarded(guards: Guard[], tree: Tree = {}, hooks: object[] = []) {
  const root = repository({ ...tree, '.agentbrief/guards.json': JSON.stringify({ version: 1, guards, hooks }) });
  commitAll(root);
  const call = (tool: string, input: unknown, cwd = root): string | undefined => {
    const payload = JSON.stringify({ cwd, tool_name: tool, tool_input: input });
    const { stdout, stderr } = answerTo('claude', payload, {
      root,
      cwd,
      git: tryGit,
      user: { home: root, env: { HOME: root } },
    });
    if (stderr) throw new Error(stderr);
    return stdout && JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason;
  };
  const shell = (command: string, cwd = root) => call('Bash', { command }, cwd);
  return {
    root,
    call,
    shell,
    /** Those of the command lines that it lets through, and those that it refuses. */
    passed: (commands: string[]) => commands.filter((command) => !shell(command)),
    refused: (commands: string[]) => commands.filter((command) => shell(command)),
  };
}

/** One command line for each line of a template. */
export function lines({ raw }: TemplateStringsArray) {
  return raw
    .join('')
    .replace(/\\([`$])/g, '$1')
    .split('\n')
    .map((line) => line.trim().replaceAll('⏎', '\n'))
    .filter(Boolean);
}
