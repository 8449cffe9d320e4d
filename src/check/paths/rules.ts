import type { Rule } from '../rule.js';

export const PATH_RULES: Rule[] = [];
