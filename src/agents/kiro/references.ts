import { documentOf } from '../../document/document.js';
import { spanOf, visit } from '../../document/markdown.js';
import { stripBom } from '../../text/encoding.js';
import { Lines } from '../../text/lines.js';
import { isInside, portable, resolvePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import { faultAt } from '../common/faults.js';
import type { Fault, Load, Remarks } from '../model.js';

const REFERENCE = /#\[\[(file|folder):([^\]\n]{1,1024}?)(?::(\d+)(?:-(\d+))?)?\]\]/g;

/** A file in pieces, with each `#[[file:]]` and `#[[folder:]]` inlined, one level deep. Paths start at `base`. */
export function inlineReferences(workspace: Workspace, load: Load, base: string, remarks: Remarks): Load[] {
  if (!load.text.includes('#[[')) return [load];
  const bodyOffset = stripBom(load.file.utf8).length - load.text.length;
  const pieces: Load[] = [];
  let [text, done] = ['', 0];
  for (const { 0: token, 1: kind, 2: written = '', 3: from, 4: to, index } of load.text.matchAll(REFERENCE)) {
    text += load.text.slice(done, index);
    done = index + token.length;
    const path = resolvePath(base, portable(written.trim()));
    const file = kind === 'file' ? workspace.read(path) : undefined;
    if (file) {
      pieces.push({ ...load, text, isContinuation: pieces.length > 0 });
      pieces.push({
        path,
        file,
        reason: 'import',
        via: load.path,
        text: linesOf(file, from, to),
        uncertain: load.uncertain,
      });
      text = '';
    } else if (kind === 'folder' && workspace.isFolder(path)) text += workspace.list(path).toSorted().join('\n');
    else {
      text += `[${written} was not found]`;
      remarks.faults.push(...missingReference(workspace, load.file, bodyOffset + index, token, path));
    }
  }
  return [...pieces, { ...load, text: text + load.text.slice(done), isContinuation: pieces.length > 0 }];
}

function linesOf({ utf8 }: SourceFile, from: string | undefined, to: string | undefined): string {
  if (from === undefined) return utf8;
  const lines = new Lines(utf8);
  return utf8.slice(lines.startOf(Math.max(1, Number(from))), lines.startOf(Number(to ?? from) + 1));
}

// Whether Kiro expands a reference inside code is not documented, so none is reported there.
function missingReference(
  workspace: Workspace,
  file: SourceFile,
  offset: number,
  token: string,
  path: string,
): Fault[] {
  const { real } = workspace.resolve(path);
  const relative = workspace.relative(real);
  if (!isInside(real, workspace.root) || workspace.isIgnored(relative) || workspace.index.isSealed(relative)) return [];
  if (/[<>{}*]/.test(relative) || isInCode(file, offset)) return [];
  const message = `${token} inlines nothing: there is no ${token.startsWith('#[[file') ? 'file' : 'folder'} ${relative}`;
  const help = "correct the path; it starts at the workspace root in steering, and at the file's folder in AGENTS.md";
  return [faultAt('broken-import', file, offset, { severity: 'error', message, help })];
}

function isInCode(file: SourceFile, offset: number): boolean {
  let isCode = false;
  visit(documentOf(file).tree, (node) => {
    const { start, end } = spanOf(node);
    const holdsOffset = start <= offset && offset < end;
    if (holdsOffset && (node.type === 'code' || node.type === 'inlineCode')) isCode = true;
    return holdsOffset;
  });
  return isCode;
}
