import type { Rule } from './rule.js';
import { faultReports } from './support/faults.js';

export const accidentalImport: Rule = {
  id: 'accidental-import',
  summary: 'An @word that an agent takes for an import.',
  needs: 'project',
  check: (project) => faultReports(project, 'accidental-import'),
};
