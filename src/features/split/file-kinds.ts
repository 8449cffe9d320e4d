// Decides whether a heading is about one kind of file.
import { languageNamed } from '../../references/prose/languages.js';
import { globMatcher } from '../../workspace/glob.js';
import type { Workspace } from '../../workspace/workspace.js';

export interface FileKind {
  name: string;
  patterns: string[];
}

const FILLER =
  /\b(?:files?|code|coding|style|styles|conventions?|guide(?:lines)?|rules?|standards?|for|writing|in|all|specific|best practices)\b|[-:()]/gi;
const WRITTEN_PATTERN = /(?<![\w/])(?:\*\*\/)?\*((?:[._-][a-z\d]+)*\.[a-z\d]+)\b/gi;
/** Rules for the kind that most of a repository is made of are as good as true everywhere. */
const MAX_SHARE = 0.6;

/** For "Python style" or "Tests (*.test.ts)", but not for "Python setup". */
export function fileKindIn(workspace: Workspace, title: string): FileKind | undefined {
  const written = [...title.matchAll(WRITTEN_PATTERN)].map(([, ending = '']) => ending);
  if (written.length > 0) return fileKindOf(workspace, written);
  const language = languageNamed(title.replace(FILLER, ' ').trim());
  const kind = language && fileKindOf(workspace, language.endings);
  return kind && { ...kind, name: language.name };
}

/** The files with these endings, if the repository has some and is not mostly made of them. */
export function fileKindOf({ index }: Workspace, endings: readonly string[]): FileKind | undefined {
  const countOf = (ending: string): number => index.paths.filter(globMatcher(`**/*${ending}`)).length;
  const present = endings.map((ending) => ({ ending, count: countOf(ending) })).filter(({ count }) => count > 0);
  const [first] = present;
  if (!first || present.some(({ count }) => count > Math.max(20, index.paths.length * MAX_SHARE))) return undefined;
  const name = `${first.ending
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-/, '')}-files`;
  return { name, patterns: present.map(({ ending }) => `**/*${ending}`) };
}
