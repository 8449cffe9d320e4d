import { accidentalImport } from './accidental-import.js';
import { alwaysOnCost } from './always-on-cost.js';
import { badFrontMatter } from './bad-front-matter.js';
import { badNote } from './bad-note.js';
import { badSettings } from './bad-settings.js';
import { badSubagent } from './bad-subagent.js';
import { brokenImport } from './broken-import.js';
import { brokenSymlink } from './broken-symlink.js';
import { cacheBuster } from './cache-buster.js';
import { conflict } from './conflict.js';
import { deadGlob } from './dead-glob.js';
import { guardOff } from './guard-off.js';
import { hiddenText } from './hidden-text.js';
import { journal } from './journal.js';
import { loadedTwice } from './loaded-twice.js';
import { misplaced } from './misplaced.js';
import { missingScript } from './missing-script.js';
import { nearLimit } from './near-limit.js';
import { notesNotWired } from './notes-not-wired.js';
import { outOfStep } from './out-of-step.js';
import { privatePath } from './private-path.js';
import { procedure } from './procedure.js';
import { repeatsParent } from './repeats-parent.js';
import type { Rule } from './rule.js';
import { secret } from './secret.js';
import { shadowed } from './shadowed.js';
import { staleCommand } from './stale-command.js';
import { stalePath } from './stale-path.js';
import { staleSymbol } from './stale-symbol.js';
import { staleVersion } from './stale-version.js';
import { startFolder } from './start-folder.js';
import { tooLong } from './too-long.js';
import { truncated } from './truncated.js';
import { unenforced } from './unenforced.js';
import { unreachable } from './unreachable.js';
import { unreadable } from './unreadable.js';
import { vague } from './vague.js';

export const RULES: readonly Rule[] = [
  truncated,
  nearLimit,
  unreachable,
  shadowed,
  loadedTwice,
  outOfStep,
  brokenImport,
  accidentalImport,
  brokenSymlink,
  unreadable,
  badSettings,
  badFrontMatter,
  badSubagent,
  missingScript,
  deadGlob,
  startFolder,
  stalePath,
  staleCommand,
  staleSymbol,
  staleVersion,
  secret,
  privatePath,
  hiddenText,
  repeatsParent,
  conflict,
  journal,
  cacheBuster,
  notesNotWired,
  badNote,
  tooLong,
  alwaysOnCost,
  misplaced,
  procedure,
  vague,
  unenforced,
  guardOff,
];

export const RULE_IDS: readonly string[] = RULES.map(({ id }) => id);

export function ruleOf(id: string): Rule | undefined {
  return RULES.find((rule) => rule.id === id);
}

export function isAboutWholeFile(id: string): boolean {
  return ruleOf(id)?.knownBy === 'file';
}
