import { ruleOf } from '../../src/rules/list.js';
import { openProject } from '../../src/rules/project.js';
import { openRepository } from '../../src/workspace/open.js';

export function reportsOfRule(id: string, folder: string, workspace = openRepository(folder)) {
  const [project, rule] = [openProject(workspace), ruleOf(id)];
  if (rule?.needs !== 'file') throw new Error(`no such rule: ${id}`);
  return project.files.flatMap((file) => [...rule.check(file, project)]);
}
