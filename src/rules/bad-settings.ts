import type { Rule } from './rule.js';
import { faultReports } from './support/faults.js';

export const badSettings: Rule = {
  id: 'bad-settings',
  summary: 'Settings that an agent drops or ignores.',
  needs: 'project',
  check: (project) => faultReports(project, 'bad-settings'),
};
