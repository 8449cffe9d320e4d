// Looks up a document's references, to see which folders each may be about.
import type { Document } from '../../document/document.js';
import { definersOf, tasksNamedBy } from '../../references/commands/definitions.js';
import { referencesOf } from '../../references/extract.js';
import { type Lookup, lookupOf } from '../../references/paths/lookup.js';
import type { Mention } from '../../references/paths/mention.js';
import { unique } from '../../text/collections.js';
import type { Span } from '../../text/lines.js';
import { parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

/** A path, command or name that leads somewhere in the repository. Folders are from the root. */
export interface Clue extends Span {
  text: string;
  /** Each folder that it may mean, or that holds a file that it may mean. */
  places: readonly string[];
  /** The folders from which it holds just as it is written. */
  bases: readonly string[];
  kind: 'folder' | 'file' | 'command' | 'name';
}

/** What more files share tells nothing. */
const MAX_MEANINGS = 30;

export function cluesOf(workspace: Workspace, document: Document): Clue[] {
  const lookup = lookupOf(workspace);
  const { paths, commands, names } = referencesOf(document);
  const ofCommands = commands.flatMap((command) =>
    tasksNamedBy(workspace, command).map((task): Clue => {
      const { sure } = definersOf(workspace, command.program, task);
      const { start, end, program, args } = command;
      // What runs from the root says nothing about a folder.
      const places = sure.includes('') ? [] : sure;
      return { start, end, text: [program, ...args].join(' '), places, bases: places, kind: 'command' };
    }),
  );
  const ofNames = names
    .filter(({ kind, isAlone }) => kind === 'symbol' && isAlone)
    .map(
      ({ start, end, name }): Clue => ({
        start,
        end,
        text: name,
        places: homesOf(lookup, name),
        bases: [],
        kind: 'name',
      }),
    );
  return [...paths.map((mention) => ofPath(workspace, lookup, mention)), ...ofCommands, ...ofNames]
    .filter(({ places }) => places.length > 0 && places.length <= MAX_MEANINGS)
    .sort((a, b) => a.start - b.start);
}

function ofPath({ index }: Workspace, lookup: Lookup, mention: Mention): Clue {
  const steps = [mention.path];
  for (let above = mention.under; above; above = above.under) steps.unshift(above.path);
  // A tree's top line may be the repository's name, so shorter endings are tried too.
  const endings = steps.map((_, i) => literalPart(steps.slice(i).join('/')));
  // In a heading, or at some length, a path that holds from the root means just that.
  const isFromRoot = (path: string): boolean =>
    (mention.block.type === 'heading' || path.split('/').length > 2) && index.has(path);
  const meaningsOf = (path: string): readonly string[] => (isFromRoot(path) ? [path] : lookup.endingIn(path));
  const ending = endings.find((each) => each !== '' && meaningsOf(each).length > 0) ?? '';
  // Text that points to a page is not about the page's folder, and "/api/users" is an address.
  const meant = ending === '' || /\.mdx?$/.test(ending) || mention.path.startsWith('/') ? [] : meaningsOf(ending);
  const places = meant.map((path) => (lookup.isFolder(path) ? path : parentOf(path)));
  const bases = mention.path.startsWith('..') ? [] : meant.map((path) => path.slice(0, -ending.length).slice(0, -1));
  const kind = places[0] === meant[0] ? 'folder' : 'file';
  return { start: mention.start, end: mention.end, text: mention.path, places, bases, kind };
}

/** Without leading dots and without all that follows a wildcard or a placeholder. */
function literalPart(path: string): string {
  const names = path.split('/').filter((name) => name !== '' && name !== '.' && name !== '..');
  const open = names.findIndex((name) => /[*{<$]|^\.\.\.$/.test(name));
  return names.slice(0, open < 0 ? undefined : open).join('/');
}

/** The folders of the files that are named after an identifier, as order_store.py is after `OrderStore`. */
function homesOf(lookup: Lookup, identifier: string): string[] {
  const words = identifier.match(/[A-Z]+(?![a-z])|[A-Za-z][a-z\d]*/g) ?? [];
  const stems = words.length < 2 ? [] : ['', '-', '_'].flatMap((joint) => [words.join(joint), `_${words.join(joint)}`]);
  return unique(stems.flatMap((stem) => lookup.withStem(stem).map(parentOf)));
}
