import { proceduresOf } from '../references/prose/procedures.js';
import type { Report, Rule } from './rule.js';
import { isAlwaysOn } from './support/always-loaded.js';
import { placeIn, quoted } from './support/place.js';

/** With less of both, the skill's description would cost about as much as the steps. */
const WORTH_A_SKILL = { steps: 5, length: 400 };

export const procedure: Rule = {
  id: 'procedure',
  summary: 'Steps for an occasional task that every session is given, and that a skill could hold.',
  needs: 'file',
  *check(file, project): Iterable<Report> {
    if (!isAlwaysOn(project, file)) return;
    for (const { title, steps, start, end } of proceduresOf(file.document)) {
      if (steps < WORTH_A_SKILL.steps && end - start < WORTH_A_SKILL.length) continue;
      yield {
        ...placeIn(file, start),
        severity: 'hint',
        message: `every session is given the ${steps} steps of ${quoted(title)}`,
        help: `make them a skill, which loads when the task comes up${file.kind === 'instructions' && !file.path.includes('/') ? '; agentbrief split can move them' : ''}`,
      };
    }
  },
};
