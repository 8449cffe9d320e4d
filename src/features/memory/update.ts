import { planAndApply } from '../../edit/writer/apply.js';
import type { Store } from './store.js';

/** Memory files as they are while the lock is held. Paths are from the repository root. */
export interface Files {
  read(path: string): string | undefined;
  write(path: string, text: string): void;
}

/** Changes any number of files as one step, which `undo` takes back. */
export function updateFiles<T>(store: Store, title: string, change: (files: Files) => T): T {
  const real = (path: string): string => store.workspace.relative(store.realPathOf(path));
  return planAndApply(store.workspace.root, title, (draft) =>
    change({ read: (path) => draft.readText(real(path)), write: (path, text) => draft.writeText(real(path), text) }),
  );
}
