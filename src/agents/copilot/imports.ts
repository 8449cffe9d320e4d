import { isUtf8 } from 'node:buffer';
import { oncePer, remembered } from '../../text/collections.js';
import { isAbsolute, isInside, parentOf, resolvePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import { oncePerPath } from '../common/cache.js';
import { decodedOffset, faultAt } from '../common/faults.js';
import { cyclicImport, type ImportSite, missingImport, tooDeepImport } from '../common/import-faults.js';
import type { Load, Remarks, Skip } from '../model.js';

const MAX_DEPTH = 8;
const MAX_IMPORTED_BYTES = 524_288;

interface Token extends ImportSite {
  /** Where the imported text goes, in the text as Copilot reads it. */
  end: number;
}

const tokensOf = oncePer((file: SourceFile): Token[] => {
  const tokens: Token[] = [];
  let fence: string | undefined;
  const lastAt = file.utf8.lastIndexOf('@');
  for (const { 0: line, index } of lastAt < 0 ? [] : file.utf8.matchAll(/[^\n]+/g)) {
    if (index > lastAt) break;
    const marker = /^\s*(```|~~~)/.exec(line)?.[1];
    if (marker && (fence === undefined || fence === marker)) fence = fence ? undefined : marker;
    else if (!fence && line.includes('@')) {
      for (const match of withoutCodeSpans(line).matchAll(/(?<![\p{L}\p{N}_.+-])@(?=([^\s"'<>`]{1,1024}))/gu)) {
        const written = (match[1] ?? '').replace(/[.,:;!?)\]}]+$/, '');
        const start = index + match.index;
        const offset = decodedOffset(file, start);
        // Without a slash, a path that holds an @ is taken for an address. The next @ then gets its turn.
        const isPath = written.includes('/') || (written.includes('.') && !written.includes('@'));
        const isFree = start >= (tokens.at(-1)?.end ?? 0);
        if (isPath && isFree) tokens.push({ file, offset, written, end: start + 1 + written.length });
      }
    }
  }
  return tokens;
});

// A run of backticks is closed by one of equal length; an unclosed one hides the rest of its line.
function withoutCodeSpans(line: string): string {
  return line.replace(/(`+)(?!`).*?(?:(?<!`)\1(?!`)|$)/gs, (span) => '`'.repeat(span.length));
}

/** Copilot forgives bad bytes in a project's own files, but not in imports or in the user's. */
export function notUtf8Skip(path: string): Skip {
  return { path, reason: 'unreadable', message: 'it is not valid UTF-8', help: 'save it as UTF-8' };
}

export interface Expansion extends Pick<Remarks, 'faults' | 'skipped'> {
  /** The file in pieces, with each import's text right after its `@path`. */
  pieces: Load[];
  /** What Copilot compares to drop a repeat. The wrapper of an import names its source, so that is part of it. */
  whole: string;
}

// Every session of a survey expands the root's files alike.
const expansionsOf = oncePerPath(() => new Map<string, Expansion>());

/** Targets must lie inside `boundary`. GEMINI.md has no imports. */
export function expansionOf(workspace: Workspace, top: Load, boundary: string): Expansion {
  return remembered(expansionsOf(workspace, top.path), `${top.reason} ${boundary}`, () => {
    // A session drops what is cached here when a file that was read for it changes.
    workspace.read(top.path);
    const remarks = { faults: [], skipped: [] };
    const pieces = /\/gemini\.md$/i.test(top.path) ? [top] : expandImports(workspace, top, boundary, remarks);
    const whole = pieces.map(({ via, file, text }) => (via ? file.real + text : text)).join('');
    return { pieces, whole, ...remarks };
  });
}

function expandImports(
  workspace: Workspace,
  top: Load,
  boundary: string,
  remarks: Pick<Remarks, 'faults' | 'skipped'>,
): Load[] {
  const imported = new Set([top.file]);
  let room = MAX_IMPORTED_BYTES;

  const targetOf = (token: Token, parent: Load, chain: SourceFile[]): Load | undefined => {
    if (isAbsolute(token.written) || token.written.startsWith('~')) return undefined;
    // Only a file that loads at the start imports from its link's folder. Any other does from its target's.
    const isReal = parent.reason === 'nested' || parent.reason === 'import';
    const folder = parentOf(isReal ? parent.file.real : parent.path);
    const path = resolvePath(folder, token.written);
    const file = workspace.read(path);
    if (!file) remarks.faults.push(...missingImport(workspace, token, folder));
    if (!file || !isInside(file.real, boundary)) return undefined;
    if (!isUtf8(file.bytes)) {
      remarks.skipped.push({ ...notUtf8Skip(path), by: parent.path });
      return undefined;
    }
    if (chain.includes(file)) remarks.faults.push(cyclicImport(token));
    if (imported.has(file)) return undefined;
    if (chain.length > MAX_DEPTH) remarks.faults.push(tooDeepImport(token));
    else if (file.bytes.length > room) {
      const message = `@${token.written} does not fit into the 512 KiB that Copilot imports for one file`;
      remarks.faults.push(faultAt('broken-import', token.file, token.offset, { message, help: 'import less' }));
      remarks.skipped.push({ path, reason: 'too-large', by: parent.path, message });
    } else {
      room -= file.bytes.length;
      imported.add(file);
      return { path, file, reason: 'import', via: parent.path, text: file.utf8 };
    }
    return undefined;
  };

  const expand = (load: Load, chain: SourceFile[]): Load[] => {
    const pieces: Load[] = [];
    let done = 0;
    const addPiece = (end: number): void => {
      const { path, file, reason, via } = load;
      pieces.push({ path, file, reason, via, text: load.text.slice(done, end), isContinuation: done > 0 });
      done = end;
    };
    for (const token of tokensOf(load.file)) {
      const target = token.end > done ? targetOf(token, load, chain) : undefined;
      if (!target) continue;
      addPiece(token.end);
      pieces.push(...expand(target, [...chain, target.file]));
    }
    if (done === 0) return [load];
    if (done < load.text.length) addPiece(load.text.length);
    return pieces;
  };
  return expand(top, [top.file]);
}
