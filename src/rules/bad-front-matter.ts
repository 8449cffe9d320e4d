import type { Rule } from './rule.js';
import { faultReports } from './support/faults.js';

export const badFrontMatter: Rule = {
  id: 'bad-front-matter',
  summary: 'Front matter that its agent misreads.',
  needs: 'project',
  check: (project) => faultReports(project, 'bad-front-matter'),
};
