import { isSample } from '../../agents/catalog.js';
import { parseJson } from '../../document/json.js';
import { groupBy, oncePer } from '../../text/collections.js';
import { childOf, nameOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

const MANIFESTS = [
  'package.json',
  'pyproject.toml',
  'Cargo.toml',
  'go.mod',
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
  'composer.json',
  'deno.json',
  'Gemfile',
  'mix.exs',
  'pubspec.yaml',
];
/** Words of a heading that say what kind of text follows, not what it is about. */
const FILLER =
  /^(?:the|an?|for|in|of|and|directory|folder|package|crate|module|service|rules?|guide(?:lines)?|conventions|notes|overview|agent|codebase|development|suite)$/;
const SYNONYMS: Record<string, string> = {
  documentation: 'doc',
  testing: 'test',
  utilitie: 'util',
  database: 'db',
  infrastructure: 'infra',
};

export interface Naming {
  folder: string;
  /** The share of the heading's telling words that the folder's path accounts for. */
  fit: number;
}

export function isPackageFolder({ index }: Workspace, folder: string): boolean {
  return [...MANIFESTS, 'AGENTS.md'].some((name) => index.hasFile(childOf(folder, name)));
}

/** Whether a folder can be given an AGENTS.md of its own. */
export function canHoldInstructions({ index }: Workspace, folder: string): boolean {
  return folder !== '' && !/(?:^|\/)\./.test(folder) && index.hasFolder(folder) && !index.isSealed(folder);
}

function wordsOf(text: string): string[] {
  const words =
    text
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .map((word) => word.replace(/(?<=.{2}[^s])s$/, ''))
    .map((word) => (Object.hasOwn(SYNONYMS, word) ? (SYNONYMS[word] ?? word) : word));
}

/** Each folder under its own name and its package's, as words. */
const foldersByName = oncePer((workspace: Workspace) => {
  const folders = [...workspace.index.folders()].filter((folder) => canHoldInstructions(workspace, folder));
  const names = folders.flatMap((folder) => {
    const manifest =
      workspace.index.hasFile(childOf(folder, 'package.json')) &&
      workspace.read(workspace.absolute(childOf(folder, 'package.json')));
    const packageName = manifest ? parseJson(manifest.decoded.text).value?.name : undefined;
    const spellings = new Set(
      [nameOf(folder), ...(typeof packageName === 'string' ? [nameOf(packageName)] : [])].map((name) =>
        wordsOf(name).join(' '),
      ),
    );
    return [...spellings].map((name) => ({ name, folder }));
  });
  return groupBy(names, ({ name }) => name);
});

/** The folders whose whole name stands in a heading. */
export function foldersNamedIn(workspace: Workspace, title: string): Naming[] {
  const words = wordsOf(title).slice(0, 16);
  const runs = words.flatMap((_, start) => [1, 2, 3, 4].map((length) => words.slice(start, start + length).join(' ')));
  const isTelling = (word: string): boolean => !FILLER.test(word) && !FILLER.test(`${word}s`);
  const telling = words.filter(isTelling);
  // What follows a colon or a dash, or stands in brackets, only adds to the name.
  const leading = wordsOf(title.split(/[(:]| [-–—] /, 1)[0] ?? '').filter(isTelling);
  return [...new Set(runs)]
    .filter((run) => telling.some((word) => run.split(' ').includes(word)))
    .flatMap((run) => foldersByName(workspace).get(run) ?? [])
    .filter(({ folder }) => !isSample(folder))
    .map(({ name, folder }) => {
      const known = new Set([...wordsOf(folder), ...name.split(' ')]);
      const fitOf = (all: string[]): number => all.filter((word) => known.has(word)).length / all.length;
      return {
        folder,
        fit: Math.max(fitOf(telling), leading.includes(name.split(' ').at(-1) ?? '') ? fitOf(leading) : 0),
      };
    });
}
