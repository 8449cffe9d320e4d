import type { PortableRule, RuleFormat } from '../descriptor.js';
import { mdcRuleOf } from './mdc.js';

export const cursorRules: RuleFormat = {
  folders: ['.cursor/rules'],
  suffix: '.mdc',
  read(file): PortableRule | undefined {
    const rule = mdcRuleOf(file);
    if (!rule) return undefined;
    const globs = rule.patterns.map(({ text }) => text);
    const loads = rule.isAlwaysOn ? 'always' : globs.length > 0 ? 'match' : 'request';
    return { loads, globs, description: rule.description, body: `${rule.body}\n` };
  },
  // Not YAML: Cursor is reported to keep quotes as part of a pattern. Any "---" would end the block.
  frontMatterOf: ({ loads, globs, description }) =>
    [
      ...(description ? [`description: ${description.replace(/\s+/g, ' ').replace(/-{3,}/g, '--')}`] : []),
      ...(loads === 'match' ? [`globs: ${globs.filter((glob) => !glob.startsWith('!')).join(', ')}`] : []),
      `alwaysApply: ${loads === 'always'}`,
    ].join('\n'),
};
