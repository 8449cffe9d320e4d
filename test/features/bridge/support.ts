import { expect } from 'vitest';
import type { AgentId } from '../../../src/agents/ids.js';
import { trace } from '../../../src/agents/trace.js';
import { pickTeam } from '../../../src/config/team.js';
import { Draft } from '../../../src/edit/draft.js';
import { applyPlan } from '../../../src/edit/writer/apply.js';
import { type BridgeOptions, planBridge } from '../../../src/features/bridge/plan.js';
import { openProject } from '../../../src/rules/project.js';
import { runRules } from '../../../src/session/run.js';
import { openRepository } from '../../../src/workspace/open.js';

/** Writes the plan, and makes sure that a second one is empty. */
export function bridge(root: string, team: readonly AgentId[] | undefined, options: BridgeOptions = {}) {
  const plan = () => {
    const draft = new Draft(openRepository(root));
    return {
      ...planBridge(draft, pickTeam(draft.base, team).agents, { links: true, isTeamInferred: !team, ...options }),
      edits: draft.edits,
    };
  };
  const first = plan();
  applyPlan(root, { title: 'bridge', edits: first.edits });
  expect(
    plan().edits.map(({ path }) => path),
    `after ${first.edits.map(({ path }) => path)}`,
  ).toEqual([]);
  return { ...first, paths: first.edits.map(({ path }) => path).sort() };
}

/** The text that a session at the root gets, with its list of skills. */
export function told(root: string, agent: AgentId, ...reads: string[]) {
  const paths = reads.map((path) => `${root}/${path}`);
  const { start, onTouch, onRequest } = trace(agent, { workspace: openRepository(root), startFolder: root }, paths);
  return [...start, ...onTouch, ...onRequest.flatMap(({ listing }) => listing ?? [])]
    .map(({ text }) => text)
    .join('\n');
}

export function alarms(root: string, team?: AgentId[]) {
  return runRules(openProject(openRepository(root), team)).filter(({ severity }) => severity !== 'hint');
}

export const skill = (name: string, body = 'Follow the steps.\n') =>
  `---\nname: ${name}\ndescription: Does ${name}.\n---\n\n${body}`;
export const cursorRule = (globs: string, body: string) => `---\nglobs: ${globs}\nalwaysApply: false\n---\n\n${body}`;
export const alwaysRule = (body: string) => `---\nalwaysApply: true\n---\n\n${body}`;
export const claudeRule = (glob: string, body: string) => `---\npaths:\n  - "${glob}"\n---\n\n${body}`;
export const copilotRule = (glob: string, body: string) => `---\napplyTo: "${glob}"\n---\n\n${body}`;
export const kiroRule = (glob: string, body: string) =>
  `---\ninclusion: fileMatch\nfileMatchPattern: "${glob}"\n---\n\n${body}`;
