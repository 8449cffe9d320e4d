import type { AgentId } from '../../src/agents/ids.js';
import { openProject } from '../../src/rules/project.js';
import { runRules } from '../../src/session/run.js';
import { openRepository } from '../../src/workspace/open.js';
import { repository, type Tree } from './tree.js';

/** One rule's reports on a repository, given as its files or as a folder. */
export function reportsOf(rule: string, tree: Tree | string, agents?: AgentId[]) {
  const folder = typeof tree === 'string' ? tree : repository(tree);
  return runRules(openProject(openRepository(folder), agents)).filter((report) => report.rule === rule);
}

/** The same as "file:line". */
export function placesOf(rule: string, tree: Tree | string, agents?: AgentId[]) {
  return reportsOf(rule, tree, agents).map(({ file, line }) => `${file}:${line}`);
}
