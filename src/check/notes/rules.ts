import type { Rule } from '../rule.js';

export const NOTE_RULES: Rule[] = [];
