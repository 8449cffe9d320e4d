import { COMMAND_RULES } from './commands/rules.js';
import { CONTENT_RULES } from './content/rules.js';
import { LOADING_RULES } from './loading/rules.js';
import { NOTE_RULES } from './notes/rules.js';
import { PATH_RULES } from './paths/rules.js';
import type { Rule } from './rule.js';

export const RULES: readonly Rule[] = [
  ...LOADING_RULES,
  ...PATH_RULES,
  ...COMMAND_RULES,
  ...CONTENT_RULES,
  ...NOTE_RULES,
];
