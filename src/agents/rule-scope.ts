// The part of the hook that needs the YAML parser. It is a bundle of its own, loaded on demand.
import { SourceFile } from '../workspace/source.js';
import type { PortableRule, RuleFormat } from './descriptor.js';
import type { AgentId } from './ids.js';

export type Scope = Pick<PortableRule, 'loads' | 'globs'>;

/** When a rule loads for the agent whose format it has, from its front matter. Null where that agent never loads it. */
export function scopeOf(owner: AgentId, head: string): Scope | null {
  const exported: Record<string, RuleFormat> = require(`./${owner}/rule-format.ts`);
  const [format] = Object.values(exported);
  const rule = format?.read(new SourceFile('', Buffer.from(head)));
  return rule ? { loads: rule.loads, globs: rule.globs } : null;
}
