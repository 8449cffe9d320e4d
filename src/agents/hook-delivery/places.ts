import { hookFormatsOf } from '../installed-hooks.js';
import type { RuleFormats } from './rules.js';

export const RULE_PLACES: RuleFormats['places'] = hookFormatsOf().flatMap(({ agent, scopedRules }) =>
  scopedRules ? { owner: agent, ...scopedRules } : [],
);
