import type { Rule } from '../rule.js';
import { stalePath } from './stale-path.js';

export const PATH_RULES: Rule[] = [stalePath];
