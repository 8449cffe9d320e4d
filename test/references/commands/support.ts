import { repository, type Tree } from '../../support/tree.js';
import { reportsOfRule } from '../support.js';

export function commandReports(tree: Tree) {
  return reportsOfRule('stale-command', repository(tree));
}

/** The lines of an instruction file that get a report. */
export function staleLines(text: string, files: Tree, path = 'AGENTS.md') {
  const lines = text.split('\n');
  return commandReports({ ...files, [path]: text }).map(({ line }) => lines[line - 1]);
}
