import { childOf, isInside, nameOf, parentOf, relativePath } from '../../workspace/paths.js';
import { type Lookup, literalFolderOf, stemOf } from './lookup.js';
import { isGlob, isSpeltOut, namesOf } from './spelling.js';

/** How many files or folders of one name are tried. With more, the name is too common to be missing. */
const MAX_NAMESAKES = 200;
const SAMPLE_SUFFIX = /\.(?:example|sample|template|tmpl|tpl|dist|in|j2|jinja|hbs)\b/;

interface Shortened {
  written: string;
  base: string;
  realDepth: number;
}

/** The real paths that a written one may be short for: it is their end, or leaves out some of their folders. */
export function meaningsOf(lookup: Lookup, shortened: Shortened): readonly string[] {
  const { written } = shortened;
  if (isGlob(written)) return matchesElsewhere(lookup, namesOf(written).join('/'));
  const endings = lookup.endingIn(written);
  const paths = endings.length > 0 ? endings : looseMeaningsOf(lookup, shortened);
  return paths.length > MAX_NAMESAKES ? paths : paths.filter((path) => lookup.isPresent(path));
}

function matchesElsewhere(lookup: Lookup, pattern: string): string[] {
  const folder = literalFolderOf(pattern);
  return lookup
    .endingIn(folder)
    .slice(0, MAX_NAMESAKES)
    .flatMap((holder) => lookup.find(holder, relativePath(folder, pattern)) ?? []);
}

function looseMeaningsOf(lookup: Lookup, { written, base, realDepth }: Shortened): string[] {
  const names = namesOf(written);
  const name = names.at(-1) ?? '';
  const withStem = (): string[] => lookup.withStem(stemOf(name)).slice(0, MAX_NAMESAKES);
  // "utils/log", as it is imported.
  if (!isSpeltOut(written)) {
    return withStem().filter((path) => `/${parentOf(path)}/${stemOf(path)}`.endsWith(`/${names.join('/')}`));
  }
  // "Claude.md" for CLAUDE.md; "config.yml" for the config.yml.example that each person copies.
  if (names.length === 1) {
    return withStem().filter((path) => nameOf(path).toLowerCase().replace(SAMPLE_SUFFIX, '') === name.toLowerCase());
  }
  const namesakes = lookup.named(name).slice(0, MAX_NAMESAKES);
  if (realDepth > 0) {
    // A module's name may stand for its source folder: "core/Main.java".
    const sources = childOf(base, [...names.slice(0, realDepth), 'src'].join('/'));
    return namesakes.filter((path) => isInside(path, sources) && holdsInOrder(path, names));
  }
  // The first name may be the project's own.
  const mayStartWithProject = names.length > 2 || (names[0]?.includes('-') && lookup.startsNowhere(written));
  const inProject = mayStartWithProject ? lookup.find('', names.slice(1).join('/')) : undefined;
  return inProject === undefined ? namesakes.filter((path) => holdsInOrder(path, names)) : [inProject];
}

// Prose gives only "guide/intro.md" of "user guide/intro.md".
function holdsInOrder(path: string, names: readonly string[]): boolean {
  return path.split(/[/ ]/).reduce((count, name) => count + Number(name === names[count]), 0) === names.length;
}
