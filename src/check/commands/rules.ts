import type { Rule } from '../rule.js';

export const COMMAND_RULES: Rule[] = [];
