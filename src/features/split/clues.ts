import type { Document } from '../../document/document.js';
import { spanOf, visit } from '../../document/markdown.js';
import { definersOf, tasksNamedBy } from '../../references/commands/definitions.js';
import { referencesOf } from '../../references/extract.js';
import { type Lookup, lookupOf } from '../../references/paths/lookup.js';
import { unique } from '../../text/collections.js';
import type { Span } from '../../text/lines.js';
import { parentOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

/** Something in the text that points to places in the repository. Folders are from the root. */
export interface Clue extends Span {
  text: string;
  /** 1 for a path that only one file fits; less for a name that many share, or for a mere identifier. */
  weight: number;
  /** The folder that it means or that holds what it means, where that is beyond doubt. */
  place: string | undefined;
  /** Every folder that holds something that it may mean. */
  holders: ReadonlySet<string>;
  /** The folders from which it leads somewhere just as it is written. */
  bases: ReadonlySet<string>;
}

/** A name that more files share tells nothing. */
const MAX_MEANINGS = 60;
const IDENTIFIER_WEIGHT = 0.5;
const IDENTIFIER = /^[A-Za-z_][\w-]*(?=(?:\.\w+)*(?:\(.*\))?$)/;
const DOTTED = /^[a-z_]\w*(?:\.\w+)+/;

export function cluesOf(workspace: Workspace, document: Document): Clue[] {
  const lookup = lookupOf(workspace);
  const clues = [...pathClues(lookup, document), ...commandClues(workspace, document)];
  const taken = new Set(clues.map(({ start }) => start));
  visit(document.tree, (node) => {
    const span = spanOf(node);
    if (node.type === 'inlineCode' && !taken.has(span.start + 1)) clues.push(...nameClues(lookup, node.value, span));
    return true;
  });
  return clues.sort((a, b) => a.start - b.start);
}

function clue(text: string, { start, end }: Span, places: readonly string[], bases: string[], strength = 1): Clue[] {
  if (places.length === 0 || places.length > MAX_MEANINGS) return [];
  const weight = strength / Math.sqrt(places.length);
  return [
    {
      text,
      start,
      end,
      weight,
      place: places.length === 1 ? places[0] : undefined,
      holders: new Set(places.flatMap(upwardFrom)),
      bases: new Set(bases),
    },
  ];
}

function pathClues(lookup: Lookup, document: Document): Clue[] {
  const folderOf = (path: string): string => (lookup.isFolder(path) ? path : parentOf(path));
  return referencesOf(document).paths.flatMap((mention) => {
    const steps = [mention.path];
    for (let above = mention.under; above; above = above.under) steps.unshift(above.path);
    // A tree's top line may be the repository's name, so shorter endings are tried too.
    const endings = steps.map((_, i) => literalPart(steps.slice(i).join('/')));
    const ending = endings.find((each) => each !== '' && lookup.endingIn(each).length > 0) ?? '';
    // In prose, "and/or" and "Node.js" are words unless they lead somewhere from the root.
    const isBareWord = mention.form === 'prose' && !ending.includes('/');
    const found = ending === '' ? [] : lookup.endingIn(ending);
    // In a heading, or at some length, a path that holds from the root means just that.
    const isFromRoot = found.includes(ending) && (mention.block.type === 'heading' || ending.split('/').length > 2);
    const meant = isFromRoot ? [ending] : found;
    const bases = (mention.path.startsWith('..') ? [] : meant).map((path) =>
      path.slice(0, -ending.length).replace(/\/$/, ''),
    );
    // Text that points to a page is not about the page's folder.
    const isWeak = isBareWord || /\.mdx?$/.test(ending);
    return clue(mention.path, mention, meant.map(folderOf), bases, isWeak ? IDENTIFIER_WEIGHT : 1);
  });
}

/** Without leading dots and without all that follows a wildcard or a placeholder. */
function literalPart(path: string): string {
  const names = path.split('/').filter((name) => name !== '' && name !== '.' && name !== '..');
  const open = names.findIndex((name) => /[*{<$]|^\.\.\.$/.test(name));
  return names.slice(0, open < 0 ? undefined : open).join('/');
}

function commandClues(workspace: Workspace, document: Document): Clue[] {
  return referencesOf(document).commands.flatMap((command) =>
    tasksNamedBy(workspace, command).flatMap((reference) => {
      const { sure } = definersOf(workspace, command.program, reference);
      // What runs from the root is for everyone, wherever else it is defined.
      const folders = sure.includes('') ? [''] : sure;
      return clue(
        [command.program, ...command.args].join(' '),
        command,
        folders,
        folders,
        sure.includes('') ? IDENTIFIER_WEIGHT : 1,
      );
    }),
  );
}

/** A dotted module such as `app.billing.tax`, or an identifier that a file is named after. */
function nameClues(lookup: Lookup, code: string, span: Span): Clue[] {
  const parts = DOTTED.exec(code)?.[0].split('.') ?? [];
  for (let length = parts.length; length > 1; length--) {
    const module = parts.slice(0, length).join('/');
    const places = [...lookup.endingIn(module), ...lookup.endingIn(`${module}.py`).map(parentOf)];
    if (places.length > 0) return clue(code, span, places, [], IDENTIFIER_WEIGHT);
  }
  const words = IDENTIFIER.exec(code)?.[0].match(/[A-Z]+(?![a-z])|[A-Za-z][a-z\d]*/g) ?? [];
  if (words.length < 2) return [];
  const stems = unique(['', '-', '_'].flatMap((joint) => [words.join(joint), `_${words.join(joint)}`]));
  return clue(code, span, unique(stems.flatMap((stem) => lookup.withStem(stem).map(parentOf))), [], IDENTIFIER_WEIGHT);
}
