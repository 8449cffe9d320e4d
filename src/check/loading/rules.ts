import type { Rule } from '../rule.js';
import { brokenSymlink } from './broken-symlink.js';
import { deadGlob } from './dead-glob.js';
import { accidentalImport, badFrontMatter, badSettings, brokenImport } from './faults.js';
import { loadedTwice } from './loaded-twice.js';
import { nearLimit } from './near-limit.js';
import { shadowed } from './shadowed.js';
import { startFolder } from './start-folder.js';
import { truncated } from './truncated.js';
import { unreachable } from './unreachable.js';
import { unreadable } from './unreadable.js';

export const LOADING_RULES: Rule[] = [
  truncated,
  nearLimit,
  unreachable,
  shadowed,
  loadedTwice,
  brokenImport,
  accidentalImport,
  brokenSymlink,
  unreadable,
  badSettings,
  badFrontMatter,
  deadGlob,
  startFolder,
];
