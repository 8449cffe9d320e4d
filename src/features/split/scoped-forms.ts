import { atAnyDepth } from '../../agents/common/rule-format.js';
import type { RuleFormat } from '../../agents/descriptor.js';
import { isDelivering } from '../../agents/hook-delivery/installed.js';
import { AGENT_IDS, type AgentId } from '../../agents/ids.js';
import { AGENTS } from '../../agents/registry.js';
import type { Workspace } from '../../workspace/workspace.js';

/** An agent's own kind of file for a rule that waits for a matching read. */
export interface ScopedForm {
  pathOf(name: string): string;
  frontMatterOf(patterns: readonly string[]): string;
}

export function agentsWithoutScopedRules(workspace: Workspace, team: readonly AgentId[]): AgentId[] {
  return team.filter((agent) => !hasScopes(AGENTS[agent].rules) && !isDelivering(workspace, agent));
}

function hasScopes(format: RuleFormat | undefined): boolean {
  return format?.frontMatterOf({ loads: 'match', globs: ['**/*.ts'] }) !== undefined;
}

/** An agent that also reads another's rules gets none of its own, which would arrive twice. */
export function ruleFormatsFor(team: readonly AgentId[]): RuleFormat[] {
  const formats = team.flatMap((agent) => AGENTS[agent].rules ?? []);
  const own = formats.map(({ folders }) => folders[0]);
  return formats.filter(
    ({ folders: [first, ...others] }, i) => own.indexOf(first) === i && !others.some((other) => own.includes(other)),
  );
}

/** The hook reads every format, so a team with none of its own gets the first. */
export function scopedFormsFor(team: readonly AgentId[]): ScopedForm[] {
  const own = ruleFormatsFor(team);
  return (own.length > 0 ? own : ruleFormatsFor(AGENT_IDS).filter(hasScopes).slice(0, 1)).map(
    ({ folders, suffix, frontMatterOf }) => ({
      pathOf: (name) => `${folders[0]}/${name}${suffix}`,
      frontMatterOf: (patterns) => frontMatterOf({ loads: 'match', globs: patterns.map(atAnyDepth) }) ?? '',
    }),
  );
}
