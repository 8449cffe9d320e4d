import { openProject } from '../../../src/rules/project.js';
import { staleCommand } from '../../../src/rules/stale-command.js';
import { openRepository } from '../../../src/workspace/open.js';
import { repository, type Tree } from '../../support/tree.js';

export function commandReports(tree: Tree) {
  const project = openProject(openRepository(repository(tree)));
  return [...staleCommand.check(project)];
}

/** The lines of an instruction file that get a report. */
export function staleLines(text: string, files: Tree, path = 'AGENTS.md') {
  const lines = text.split('\n');
  return commandReports({ ...files, [path]: text }).map(({ line }) => lines[line - 1]);
}
