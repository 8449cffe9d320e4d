import { stalePath } from '../../../src/check/paths/stale-path.js';
import { openProject } from '../../../src/check/project.js';
import { openRepository } from '../../../src/workspace/open.js';

export function reportsIn(folder: string) {
  return [...stalePath.check(openProject(openRepository(folder)))];
}

export const block = (language: string, ...lines: string[]) => [`\`\`\`${language}`, ...lines, '```'].join('\n');
