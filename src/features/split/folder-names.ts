// Matches the words of a heading with the names of folders and packages.
import { parseJson } from '../../document/json.js';
import { groupBy, oncePer, oncePerPair } from '../../text/collections.js';
import { childOf, nameOf, parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

const MANIFEST =
  /^(?:(?:package|composer|deno)\.json|(?:pyproject|Cargo)\.toml|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|Gemfile|mix\.exs|pubspec\.yaml|Package\.swift|.+\.csproj)$/;
/** Words of a heading that say what kind of text follows, not what it is about. */
const FILLER =
  /^(?:\d+|md|claude|the|an?|for|in|of|and|directory|folder|package|crate|module|rule|guide|guideline|instruction|convention|note|overview|agent|codebase|development|suite)$/;
/** "CLI" names cli-v3/ and tests/cli/ less surely than cli/. */
const LESS_SURE = 0.75;
const MIRROR = /^(?:test|spec|doc)$/;
const SYNONYMS = new Map(
  Object.entries({
    documentation: 'doc',
    benchmark: 'bench',
    benche: 'bench',
    testing: 'test',
    utilitie: 'util',
    database: 'db',
    infrastructure: 'infra',
  }),
);

export const isPackageFolder: (workspace: Workspace, folder: string) => boolean = oncePerPair(({ index }, folder) =>
  [...index.childrenOf(folder)].some((name) => MANIFEST.test(name)),
);

function wordsOf(text: string): string[] {
  const words = text.replace(/([a-z])(?!Script\b)([A-Z])/g, '$1 $2').toLowerCase();
  return (words.match(/[\p{L}\p{N}]+/gu) ?? [])
    .map((word) => word.replace(/(?<=.{2}[^s])s$/, ''))
    .map((word) => SYNONYMS.get(word) ?? word);
}

/** The folders of the packages that a package.json gives this name. */
export const packagesByName: (workspace: Workspace) => ReadonlyMap<unknown, string[]> = oncePer((workspace) =>
  groupBy(workspace.index.named('package.json').map(parentOf), (folder) => {
    const manifest = workspace.read(workspace.absolute(childOf(folder, 'package.json')));
    return manifest && parseJson(manifest.decoded.text).value?.name;
  }),
);

const foldersByWords = oncePer((workspace: Workspace) => {
  const byName = groupBy(workspace.index.folders(), nameOf);
  const named = [...byName, ...packagesByName(workspace)].filter(([name]) => typeof name === 'string');
  return groupBy(named, ([name]) => wordsOf(nameOf(name as string)).join(''));
});

/** How a heading names folders. */
export interface Naming {
  /** Those whose whole name, or whose package's, stands in it. */
  folders: ReadonlySet<string>;
  /** The share of its words that a folder's path accounts for; 0 unless one is of the folder's own name. */
  fitOf(folder: string): number;
}

export function namingOf(workspace: Workspace, title: string): Naming {
  const words = wordsOf(title).slice(0, 16);
  const telling = words.filter((word) => !FILLER.test(word) || (/\d/.test(word) && /\p{L}[-_]?\d/u.test(title)));
  // What follows a colon or a dash, or stands in brackets, only adds to the name.
  const leading = wordsOf(title.split(/[(:]| [-–—] /, 1)[0] ?? '').filter((word) => telling.includes(word));
  const runs = words
    .flatMap((_, start) => [1, 2, 3, 4].map((length) => words.slice(start, start + length)))
    .filter((run) => run.some((word) => telling.includes(word)));
  const spelt = new Map<string, string[]>();
  for (const run of runs) {
    for (const [, folders] of foldersByWords(workspace).get(run.join('')) ?? [])
      for (const folder of folders) spelt.set(folder, run);
  }
  const fitOf = (folder: string): number => {
    const own = spelt.get(folder) ?? wordsOf(nameOf(folder));
    const known = new Set([...own, ...wordsOf(folder)]);
    const shareOf = (all: string[]): number =>
      all.some((word) => own.includes(word)) ? all.filter((word) => known.has(word)).length / all.length : 0;
    const isMirror = wordsOf(parentOf(folder)).some((word) => MIRROR.test(word) && !words.includes(word));
    return Math.max(shareOf(telling), shareOf(leading)) * (spelt.has(folder) && !isMirror ? 1 : LESS_SURE);
  };
  return { folders: new Set(spelt.keys()), fitOf };
}
