import { proceduresOf } from '../references/prose/procedures.js';
import type { Report, Rule } from './rule.js';
import { isAlwaysOn } from './support/always-loaded.js';
import { placeIn, quoted } from './support/place.js';

export const procedure: Rule = {
  id: 'procedure',
  summary: 'Steps for an occasional task that every session is given, and that a skill could hold.',
  needs: 'file',
  *check(file, project): Iterable<Report> {
    if (!isAlwaysOn(project, file)) return;
    for (const { title, steps, start } of proceduresOf(file.document)) {
      yield {
        ...placeIn(file, start),
        severity: 'hint',
        message: `every session is given the ${steps} steps of ${quoted(title)}`,
        help: 'make them a skill, which loads when the task comes up; agentbrief split can move them',
      };
    }
  },
};
