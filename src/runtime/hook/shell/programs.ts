import { FILE_TOOLS } from './file-tools.js';
import { find } from './find.js';
import { git } from './git.js';
import { INTERPRETERS } from './interpreters.js';
import { LAUNCHERS } from './launchers.js';
import { LISTERS } from './listers.js';
import { POWERSHELL_TOOLS } from './powershell.js';
import { PRINTERS } from './printers.js';
import type { Program } from './process.js';

/** Any other program is taken to change no file. */
export const PROGRAMS: ReadonlyMap<string, Program> = new Map([
  ...FILE_TOOLS,
  ...INTERPRETERS,
  ...LAUNCHERS,
  ...LISTERS,
  ...POWERSHELL_TOOLS,
  ...PRINTERS,
  ['find', find],
  ['git', git],
]);
