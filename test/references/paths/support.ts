import { openProject } from '../../../src/rules/project.js';
import { stalePath } from '../../../src/rules/stale-path.js';
import { openRepository } from '../../../src/workspace/open.js';

export function reportsIn(folder: string) {
  return [...stalePath.check(openProject(openRepository(folder)))];
}

export const block = (language: string, ...lines: string[]) => [`\`\`\`${language}`, ...lines, '```'].join('\n');
