import { expect, test } from 'vitest';
import type { AgentId } from '../../../src/agents/ids.js';
import { checkProject } from '../../../src/features/check/verdict.js';
import type { Finding } from '../../../src/rules/finding.js';
import { openProject } from '../../../src/rules/project.js';
import { openRepository } from '../../../src/workspace/open.js';
import { type Case, casesIn, materialize } from '../../support/cases.js';

type CheckCase = Case & { agents: AgentId[]; expect: Partial<Finding>[]; forbid: string[] };

test.each<CheckCase>(['check.json', 'check-configuration.json'].flatMap(casesIn))('$id', (testCase) => {
  const { findings } = checkProject(openProject(openRepository(materialize(testCase).cwd), testCase.agents));
  for (const wanted of testCase.expect) expect(findings).toContainEqual(expect.objectContaining(wanted));
  expect(findings.filter(({ rule }) => testCase.forbid.includes(rule))).toEqual([]);
});
