import { oncePer } from '../../text/collections.js';
import { parentOf, resolvePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import { textFileAt } from './rules.js';

// The Markdown parser is native, and the hook may need nothing but Node.
const NOT_PROSE = /^[ \t]*(`{3,}|~{3,})[\s\S]*?(?:^[ \t]*\1|$(?![\s\S]))|`[^`\n]*`|<!--[\s\S]*?(?:-->|$(?![\s\S]))/gm;
// Only documents: a mention of "@.env" or "@package-lock.json" must not send that file.
const DOCUMENT = /\.(?:md[cx]?|markdown|txt|rst)$/i;
const IMPORT = /(?<=^|\s)@((?:[^\s\\#]|\\ ){1,1024})/g;

const namesIn = oncePer(({ decoded: { text } }: SourceFile): string[] =>
  text.includes('@')
    ? [...text.replace(NOT_PROSE, '`').matchAll(IMPORT)]
        .map(([, name = '']) => name.replaceAll('\\ ', ' ').replace(/[.,;:!?)\]}]{1,8}$/, ''))
        .filter((name) => DOCUMENT.test(name))
    : [],
);

/** The documents of the repository that a file names with "@path". */
export function importsOf(workspace: Workspace, file: SourceFile): { path: string; file: SourceFile }[] {
  return namesIn(file).flatMap((name) => {
    const path = resolvePath(parentOf(file.real), name);
    const target = DOCUMENT.test(workspace.resolve(path).real) && textFileAt(workspace, path);
    return target ? { path, file: target } : [];
  });
}
