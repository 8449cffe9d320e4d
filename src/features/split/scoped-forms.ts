import type { AgentId } from '../../agents/ids.js';

/** An agent's own kind of file for a rule that waits for a matching read. */
export interface ScopedForm {
  pathOf(name: string): string;
  frontMatterOf(patterns: readonly string[]): string;
}

const yamlList = (patterns: readonly string[]): string =>
  patterns.map((pattern) => `\n  - ${JSON.stringify(pattern)}`).join('');

const FORMS: Partial<Record<AgentId, ScopedForm>> = {
  claude: { pathOf: (name) => `.claude/rules/${name}.md`, frontMatterOf: (patterns) => `paths:${yamlList(patterns)}` },
  kiro: {
    pathOf: (name) => `.kiro/steering/${name}.md`,
    frontMatterOf: (patterns) => `inclusion: fileMatch\nfileMatchPattern:${yamlList(patterns)}`,
  },
  copilot: {
    pathOf: (name) => `.github/instructions/${name}.instructions.md`,
    frontMatterOf: (patterns) => `applyTo: ${JSON.stringify(patterns.join(','))}`,
  },
  // Not YAML: Cursor is reported to keep quotes as part of the pattern.
  cursor: {
    pathOf: (name) => `.cursor/rules/${name}.mdc`,
    frontMatterOf: (patterns) => `globs: ${patterns.join(', ')}\nalwaysApply: false`,
  },
};

export function agentsWithoutScopedRules(team: readonly AgentId[]): AgentId[] {
  return team.filter((agent) => !FORMS[agent]);
}

/** Copilot reads Claude Code's rules too, so one of its own would arrive twice. */
export function scopedFormsFor(team: readonly AgentId[]): ScopedForm[] {
  return team.filter((agent) => agent !== 'copilot' || !team.includes('claude')).flatMap((agent) => FORMS[agent] ?? []);
}
