// A link to a heading follows the heading to its new file.
import { documentOf } from '../../document/document.js';
import type { Draft } from '../../edit/draft.js';
import { type Replacement, replaceSpans } from '../../text/lines.js';
import { parentOf, relativePath, resolvePath } from '../../workspace/paths.js';
import { SourceFile } from '../../workspace/source.js';
import { copyMarkOf, hashOfText, isUneditedCopy, sharedTextOf, withMark } from '../bridge/copies/mark.js';
import { decoded, linksIn } from './rebase.js';

/** By the file that was split, and then by anchor: the file that the heading has gone to. Paths are from the root. */
export type MovedHeadings = Map<string, ReadonlyMap<string, string>>;

export function redirectLinks(draft: Draft, paths: readonly string[], moved: MovedHeadings): void {
  const { workspace } = draft;
  for (const path of paths) {
    const file = workspace.read(workspace.absolute(path));
    if (!file || !/\.\w+#\S/.test(file.decoded.text)) continue;
    const { text, tree } = documentOf(file);
    const changes = linksIn(text, tree).flatMap(({ written, start }): Replacement[] => {
      const [, target, anchor = ''] = /^([^#:]+)#(.+)$/.exec(written) ?? [];
      if (target === undefined) return [];
      const isFromRoot = target.startsWith('/');
      const old = resolvePath(isFromRoot ? workspace.root : parentOf(file.real), `./${decoded(target)}`);
      const home = moved.get(workspace.relative(workspace.resolve(old).real))?.get(decoded(anchor).toLowerCase());
      if (home === undefined) return [];
      const spelling = isFromRoot ? `/${home}` : relativePath(parentOf(path), home);
      return [{ start, end: start + target.length, text: encodeURI(spelling) }];
    });
    if (changes.length > 0) draft.writeText(path, stillUnedited(file, replaceSpans(text, changes)));
  }
}

/** The source of a copy gets the same change, so the two still agree. */
function stillUnedited(file: SourceFile, text: string): string {
  const mark = isUneditedCopy(file) && copyMarkOf(file);
  if (!mark) return text;
  return withMark(text, { ...mark, text: hashOfText(sharedTextOf(new SourceFile(file.real, Buffer.from(text)))) });
}
