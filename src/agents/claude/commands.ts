import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { oncePerPath } from '../common/cache.js';
import type { Load, Remarks } from '../model.js';

const commandsIn = oncePerPath((workspace, folder): Load[] =>
  walk(workspace, folder, { followLinks: true, sorted: true }).flatMap((path) => {
    const file = path.endsWith('.md') ? workspace.read(path) : undefined;
    return file ? { path, file, reason: 'manual', text: file.utf8 } : [];
  }),
);

/** Slash commands are listed to the model beside the skills. */
export function offerCommands(workspace: Workspace, folders: readonly string[], remarks: Remarks): void {
  for (const folder of folders) remarks.onRequest.push(...commandsIn(workspace, folder));
}
