import type { Rule } from './rule.js';
import { faultReports } from './support/faults.js';

export const brokenImport: Rule = {
  id: 'broken-import',
  summary: 'An import that is missing, too deep or cyclic.',
  needs: 'project',
  check: (project) => faultReports(project, 'broken-import'),
};
