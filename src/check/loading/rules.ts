import type { Rule } from '../rule.js';

export const LOADING_RULES: Rule[] = [];
