// A writer in a process of its own, which can be killed or run out of room at its nth change to the disk.
// Arguments: ROOT ACTION [FAULT N].
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { Draft } from '../../../src/edit/draft.js';
import { applyPlan, StalePlanError } from '../../../src/edit/writer/apply.js';
import { undoLastStep } from '../../../src/edit/writer/undo.js';
import { openRepository } from '../../../src/workspace/open.js';

const [root = '', action, fault, nth] = process.argv.slice(2);
const NEED_ROOM = ['writeFileSync', 'mkdirSync', 'symlinkSync', 'fsyncSync'];

let count = 0;
for (const name of [...NEED_ROOM, 'renameSync', 'rmSync', 'rmdirSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    const isDue = ++count === Number(nth);
    if (isDue) fs.writeSync(1, 'struck');
    if (isDue && fault?.startsWith('SIG')) process.kill(process.pid, fault);
    // A full disk stays full, but a folder that exists needs no room.
    const needsRoom = NEED_ROOM.includes(name) && !(name === 'mkdirSync' && fs.existsSync(args[0]));
    if (fault === 'ENOSPC' && ((isDue && !name.startsWith('rm')) || (count > Number(nth) && needsRoom))) {
      throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
    }
    return real(...args);
  };
}
syncBuiltinESMExports();

function write(edit: (draft: Draft) => void) {
  const draft = new Draft(openRepository(root));
  edit(draft);
  applyPlan(root, { title: 'test', edits: draft.edits });
}

function appendLine() {
  try {
    write((draft) => draft.writeText('AGENTS.md', `${draft.readText('AGENTS.md')}${process.pid}\n`));
  } catch (error) {
    if (!(error instanceof StalePlanError)) throw error;
    appendLine();
  }
}

try {
  if (action === 'undo') undoLastStep(root);
  else if (action === 'append') for (let i = 0; i < 5; i++) appendLine();
  else {
    write((draft) => {
      draft.writeText('AGENTS.md', 'Short.\n');
      draft.writeText('new/deep/AGENTS.md', `Moved text.\n${'x'.repeat(20_000)}`);
      draft.set('CLAUDE.md', { kind: 'link', target: 'AGENTS.md' });
      draft.set('old.md', { kind: 'absent' });
    });
  }
} catch (error) {
  process.stderr.write(`${error}`);
  process.exitCode = 2;
}
