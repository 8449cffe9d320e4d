import { oncePer } from '../../text/collections.js';
import { isInside, parentOf, resolvePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import { decodedOffset, faultAt } from '../common/faults.js';
import {
  accidentalImport,
  cyclicImport,
  type ImportSite,
  isMeantAsFile,
  luckyImport,
  missingImport,
  tooDeepImport,
} from '../common/import-faults.js';
import type { Fault, Load, Remarks } from '../model.js';

const MAX_DEPTH = 5;
/** Gemini repeats a file for each route to it, and routes multiply. Past this many we stop counting. */
const MAX_EXPANSIONS = 2000;

interface Token extends ImportSite {
  /** In the text as Gemini reads it. */
  start: number;
  end: number;
}

export interface ImportScope {
  workspace: Workspace;
  /** Targets must really lie inside this folder. */
  boundary: string;
  remarks: Remarks;
}

// Code is whatever lies between a run of backticks and its next occurrence, even paragraphs later.
const tokensOf = oncePer((file: SourceFile): Token[] => {
  if (!file.utf8.includes('@')) return [];
  const prose = file.utf8.replace(/(`{1,32})[\s\S]*?\1/g, (code) => '`'.repeat(code.length));
  const tokens: Token[] = [];
  for (const { index: start } of prose.matchAll(/(?<=^|[ \t\r\n])@[A-Za-z./]/g)) {
    const written = /^[^ \t\r\n]+/.exec(file.utf8.slice(start + 1, start + 4096))?.[0] ?? '';
    tokens.push({ file, offset: decodedOffset(file, start), written, start, end: start + 1 + written.length });
  }
  return tokens;
});

/** A file in pieces, each `@path` replaced by the imported text or by a note on why it failed. */
export function expandTree(scope: ImportScope, top: Load): Load[] {
  let expansions = 0;
  const expand = (load: Load, chain: string[]): Load[] => {
    const pieces: Load[] = [];
    let [text, done] = ['', 0];
    for (const token of tokensOf(load.file)) {
      if (++expansions > MAX_EXPANSIONS) break;
      if (chain.length >= MAX_DEPTH) {
        if (scope.workspace.isFile(pathOf(token, load))) scope.remarks.faults.push(tooDeepImport(token));
        continue;
      }
      text += load.text.slice(done, token.start);
      done = token.end;
      const target = targetOf(scope, token, load);
      if (typeof target === 'string') {
        text += `<!-- Import failed: ${token.written} - ${target} -->`;
        continue;
      }
      if (target.file === top.file || chain.includes(target.path)) scope.remarks.faults.push(cyclicImport(token));
      if (chain.includes(target.path)) {
        text += `<!-- File already processed: ${token.written} -->`;
        continue;
      }
      pieces.push({
        ...load,
        text: `${text}<!-- Imported from: ${token.written} -->\n`,
        isContinuation: pieces.length > 0,
      });
      pieces.push(...expand(target, [...chain, target.path]));
      text = `\n<!-- End of import from: ${token.written} -->`;
    }
    return [...pieces, { ...load, text: text + load.text.slice(done), isContinuation: pieces.length > 0 }];
  };
  const pieces = expand(top, []);
  const uncertain = expansions > MAX_EXPANSIONS ? `only the first ${MAX_EXPANSIONS} imports are shown` : undefined;
  return pieces.map((piece, i) => {
    const text = i === 0 ? piece.text.trimStart() : piece.text;
    return { ...piece, text: i === pieces.length - 1 ? text.trimEnd() : text, uncertain };
  });
}

/** Each file whole, then its imports: depth first, the last one first, each once. */
export function expandFlat(scope: ImportScope, top: Load): Load[] {
  const loads: Load[] = [];
  const seen = new Set<string>();
  const pending = [top];
  for (let load = pending.pop(); load; load = pending.pop()) {
    if (load !== top && seen.has(load.path)) continue;
    if (load !== top) seen.add(load.path);
    loads.push({ ...load, text: load.text.trim() });
    // The tokens stay in the text here, so a failed one does no harm of its own.
    const unheard = { ...scope, remarks: { ...scope.remarks, faults: [] } };
    for (const token of tokensOf(load.file)) {
      const target = targetOf(unheard, token, load);
      if (typeof target !== 'string') pending.push(target);
      else scope.remarks.faults.push(...missingImport(scope.workspace, token, parentOf(load.path)));
    }
  }
  return loads;
}

function pathOf(token: Token, parent: Load): string {
  return resolvePath(parentOf(parent.path), token.written);
}

/** The imported file, or the reason that Gemini gives for failing. */
function targetOf({ workspace, boundary, remarks }: ImportScope, token: Token, parent: Load): Load | string {
  const path = pathOf(token, parent);
  const { kind, real } = workspace.resolve(path);
  const isInBounds = isInside(real, boundary);
  const file = isInBounds ? workspace.read(path) : undefined;
  if (file) {
    remarks.faults.push(...luckyImport(workspace, token, path));
    return { path, file, reason: 'import', via: parent.path, text: file.utf8 };
  }
  remarks.faults.push(...faultsOfFailure(workspace, token, parentOf(parent.path)));
  if (!isInBounds) return 'Path traversal attempt';
  return kind === 'folder'
    ? 'EISDIR: illegal operation on a directory, read'
    : `ENOENT: no such file or directory, access '${path}'`;
}

function faultsOfFailure(workspace: Workspace, token: Token, folder: string): Fault[] {
  const site = { ...token, written: token.written.replace(/[.,;:!?)\]}]{1,8}$/, '') };
  if (site.written !== token.written && workspace.isFile(resolvePath(folder, site.written))) {
    const message = `@${token.written} imports nothing: Gemini CLI takes the punctuation for part of the name`;
    return [faultAt('broken-import', token.file, token.offset, { message, help: 'put a space after the path' })];
  }
  if (isMeantAsFile(workspace, site, folder)) return missingImport(workspace, site, folder);
  return site.written === '' ? [] : [accidentalImport(site, 'Gemini CLI replaces it with an error note', true)];
}
