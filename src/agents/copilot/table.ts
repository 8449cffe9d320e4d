import { oncePer, remembered } from '../../text/collections.js';
import { childOf, isInside, relativePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Load, ScopedRule } from '../model.js';
import { modularFilesOf, modularOf } from './modular.js';

/** A scoped file's row in the table at the start. `ends` are the root and the start folder. */
export function tableRow(workspace: Workspace, { path, file }: ScopedRule, ends: string[], extras: string[]): Load {
  // The real file is named from the folder in which it was found.
  const owner = ends.find((folder) => modularFilesOf(workspace, folder).includes(path));
  const extra = extras.find((folder) => isInside(path, folder));
  const absolute = extra === undefined ? file.real : childOf(extra, relativePath(extra, file.real));
  const name = owner === undefined ? absolute : relativePath(owner, file.real);
  return { path, file, reason: 'listed', text: remembered(rowsByName(file), name, () => textOfRow(file, name)) };
}

const rowsByName = oncePer((_file: SourceFile) => new Map<string, string>());

function textOfRow(file: SourceFile, name: string): string {
  const { patterns, description } = modularOf(file);
  const cells = [patterns.map(({ text }) => text).join(', '), `'${name}'`, description.trim()];
  const escaped = cells.map((cell) => cell.replace(/[\\|]/g, '\\$&').replace(/\r?\n/g, ' '));
  return `| ${escaped.join(' | ')} |`;
}
