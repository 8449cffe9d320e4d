import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ruleOf } from '../../src/rules/list.js';
import { openProject } from '../../src/rules/project.js';
import { openRepository } from '../../src/workspace/open.js';
import { commitAll, git, repository, type Tree, writeTree } from '../support/tree.js';

export function reportsOfRule(id: string, folder: string, workspace = openRepository(folder)) {
  const [project, rule] = [openProject(workspace), ruleOf(id)];
  if (rule?.needs !== 'file') throw new Error(`no such rule: ${id}`);
  return project.files.flatMap((file) => [...rule.check(file, project)]);
}

/** A repository with one commit for each step. A step's null deletes a file or folder. */
export function history(...steps: Record<string, Tree[string] | null>[]) {
  const folder = repository({});
  for (const step of steps) {
    change(folder, step);
    commitAll(folder);
  }
  return folder;
}

export function change(folder: string, step: Record<string, Tree[string] | null>) {
  for (const [path, content] of Object.entries(step)) {
    if (content === null) rmSync(join(folder, path), { recursive: true });
    else writeTree(folder, { [path]: content });
  }
  return folder;
}

/** As a finding names the commit so many steps before the last. */
export function commitOf(folder: string, back = 0) {
  return `in commit ${git(folder, 'log', '-1', '--abbrev=7', '--format=%h (%cs)', `HEAD~${back}`)}`;
}
