import type { Rule } from '../rule.js';
import { alwaysOnCost } from './always-on-cost.js';
import { cacheBuster } from './cache-buster.js';
import { conflict } from './conflict.js';
import { hiddenText } from './hidden-text.js';
import { journal } from './journal.js';
import { misplaced } from './misplaced.js';
import { privatePath } from './private-path.js';
import { procedure } from './procedure.js';
import { repeatsParent } from './repeats-parent.js';
import { secret } from './secret.js';
import { tooLong } from './too-long.js';
import { unenforced } from './unenforced.js';
import { vague } from './vague.js';

export const CONTENT_RULES: Rule[] = [
  secret,
  privatePath,
  hiddenText,
  repeatsParent,
  conflict,
  journal,
  cacheBuster,
  tooLong,
  alwaysOnCost,
  misplaced,
  procedure,
  vague,
  unenforced,
];
