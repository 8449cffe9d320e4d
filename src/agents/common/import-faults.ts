// The words here name no agent, so that one bad import gives one finding however many agents meet it.
import { Lines } from '../../text/lines.js';
import { isInside, parentOf, relativePath, resolvePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Fault } from '../model.js';
import { faultAt } from './faults.js';

/** An `@path` in a file. */
export interface ImportSite {
  file: SourceFile;
  /** Of the "@", in the decoded text. */
  offset: number;
  /** The path as written, without the "@". */
  written: string;
}

const PROSE_FILE = /\.(?:md|mdc|mdx|markdown|txt|rst)$/i;
const OTHER_FILE = /\.(?:jsonc?|ya?ml|toml|[cm]?[jt]sx?|py|rs|go|rb|java|kt|sh|sql|prisma|graphql|proto|css|html)$/i;

/** Whether the author meant a file, as opposed to a package, a person or a decorator. */
export function isMeantAsFile(workspace: Workspace, site: ImportSite, folder: string): boolean {
  const { written } = site;
  if (/[*<>{}$]|\.\.\.|^\/|(?:^|\/)path\/to\//.test(written)) return false;
  if (/^\.\.?\/./.test(written) || PROSE_FILE.test(written)) return true;
  if (!OTHER_FILE.test(written)) return false;
  const [first = ''] = written.split('/');
  return standsAlone(site) || (first !== written && workspace.isFolder(resolvePath(folder, first)));
}

/** Nothing is reported where a file may well be there on someone's machine. */
export function missingImport(workspace: Workspace, site: ImportSite, folder: string): Fault[] {
  if (!isMeantAsFile(workspace, site, folder)) return [];
  const target = resolvePath(folder, site.written);
  const { kind, real } = workspace.resolve(target);
  if ((kind !== 'missing' && kind !== 'dangling') || !isInside(real, workspace.root)) return [];
  const relative = workspace.relative(real);
  if (workspace.isIgnored(relative) || workspace.index.isSealed(relative)) return [];
  const fromRoot = resolvePath(workspace.root, site.written);
  const isFromRoot = workspace.isFile(fromRoot);
  return [
    faultAt('broken-import', site.file, site.offset, {
      severity: standsAlone(site) || isFromRoot ? 'error' : 'warning',
      message: `@${site.written} imports nothing: there is no ${relative}`,
      help: isFromRoot
        ? `an import starts at its file's folder, so write @${relativePath(folder, fromRoot)}`
        : 'correct the path, or put it in backticks if it is no import',
    }),
  ];
}

export function cyclicImport({ file, offset, written }: ImportSite): Fault {
  const message = `@${written} closes a circle of imports`;
  return faultAt('broken-import', file, offset, { message, help: 'remove the @, or put the path in backticks' });
}

export function tooDeepImport({ file, offset, written }: ImportSite): Fault {
  const message = `@${written} is too many imports deep to load`;
  return faultAt('broken-import', file, offset, {
    severity: 'error',
    message,
    help: 'import it from a file higher up',
  });
}

/** `effect` follows the `@word`, as in "is replaced by an error note". */
export function accidentalImport({ file, offset, written }: ImportSite, effect: string, isCertain: boolean): Fault {
  const word = `@${written}`;
  const fix = { start: offset, end: offset + word.length, text: `\`${word}\`` };
  const canFix = isCertain && file.decoded.text.startsWith(word, offset) && /^[\w./-]+$/.test(written);
  return faultAt('accidental-import', file, offset, {
    message: `${word} is taken for an import and ${effect}`,
    help: `write \`${word}\`, in backticks`,
    fix: canFix ? fix : undefined,
  });
}

/** A name in a sentence, such as `@alice` or `@scope/package`, that happens to be a file's too. */
export function luckyImport(workspace: Workspace, site: ImportSite, target: string): Fault[] {
  const isLikeName = /^[a-z][a-z0-9-]*(?:\/[a-z0-9-]+)?$/.test(site.written);
  if (!isLikeName || standsAlone(site) || !isInside(parentOf(target), workspace.root)) return [];
  return [accidentalImport(site, `loads the file ${workspace.relative(target)}`, false)];
}

function standsAlone({ file, offset, written }: ImportSite): boolean {
  const around = file.decoded.text.slice(Math.max(0, offset - 100), offset + written.length + 100);
  const lines = new Lines(around);
  const line = lines.textOf(lines.positionAt(Math.min(offset, 100)).line);
  return line.replace(/^\s*(?:[-*+]\s+)?/, '').trimEnd() === `@${written}`;
}
