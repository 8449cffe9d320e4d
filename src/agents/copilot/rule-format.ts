import { atAnyDepth, bodyOf } from '../common/rule-format.js';
import type { PortableRule, RuleFormat } from '../descriptor.js';
import { modularOf } from './modular.js';

export const copilotRules: RuleFormat = {
  folders: ['.github/instructions', '.claude/rules'],
  suffix: '.instructions.md',
  optOut: 'excludeAgent: "coding-agent"',
  read(file): PortableRule | undefined {
    const { patterns, description, isExcluded } = modularOf(file);
    if (isExcluded) return undefined;
    const globs = patterns.map(({ text }) => atAnyDepth(text.replace(/^\.\//, '')));
    const loads = globs.length > 0 ? 'match' : 'always';
    return { loads, globs, description: description || undefined, body: bodyOf(file) };
  },
  frontMatterOf({ loads, globs, description }): string | undefined {
    if (loads === 'request') return undefined;
    // A negation cannot subtract here: it would match every other file. VS Code needs "**" for an always-on rule.
    const scope = loads === 'always' ? '**' : globs.filter((glob) => !glob.startsWith('!')).join(',');
    return `${description ? `description: ${JSON.stringify(description)}\n` : ''}applyTo: ${JSON.stringify(scope)}`;
  },
};
