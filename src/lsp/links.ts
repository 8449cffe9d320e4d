// What the text of an instruction file points to. Paths are from the repository root.
import { classify } from '../agents/catalog.js';
import type { InstructionFile } from '../agents/instruction-files.js';
import type { ScopedRule } from '../agents/model.js';
import { frontMatterOf } from '../document/front-matter.js';
import { type MarkdownNode, spanOf, visit } from '../document/markdown.js';
import type { Project } from '../rules/project.js';
import type { Span } from '../text/lines.js';
import { roughMatcher } from '../workspace/glob.js';
import { parentOf, resolvePath } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';

export interface Import extends Span {
  /** The folder that it is written from. */
  base: string;
  target: string;
}

export interface Glob extends Span {
  text: string;
  /** The folder that its rule speaks for. */
  base: string;
  matches(): string[];
}

/** What opens an import, in any agent's form. */
export const IMPORT_MARK = String.raw`(?:(?<![^\s(*_])@|#\[\[file:)`;
const IMPORT = new RegExp(String.raw`(?<=${IMPORT_MARK})[^\s\]\x60#]*[\p{L}\p{N}]`, 'gu');

/** Those outside code that lead to a file. */
export function importsOf(workspace: Workspace, { path, document }: InstructionFile): Import[] {
  const code: MarkdownNode[] = [];
  visit(document.tree, (node) => {
    if (node.type === 'code' || node.type === 'inlineCode') code.push(node);
    return true;
  });
  const spans = code.map(spanOf);
  return [...document.text.matchAll(IMPORT)].flatMap(({ 0: written, index: start }) => {
    if (spans.some((span) => span.start < start && start < span.end)) return [];
    const base = [parentOf(path), ''].find((folder) => workspace.index.hasFile(resolvePath(folder, written)));
    return base === undefined ? [] : { start, end: start + written.length, base, target: resolvePath(base, written) };
  });
}

/** The patterns in a scoped rule's front matter, each matching as the rule's own agent has it. */
export function globsOf({ workspace, survey, team }: Project, file: InstructionFile): Glob[] {
  const frontMatter = frontMatterOf(file.document.text);
  if (!frontMatter) return [];
  const { folder: base = '', owner } = classify(file.path) ?? {};
  const home = workspace.absolute(base);
  const rule = [...(owner ? [owner] : []), ...team.agents]
    .flatMap((agent) => survey.regionOf(home).traceFrom(agent, home).scoped)
    .find((scoped) => scoped.file === file.source);
  let from = 0;
  return (rule?.patterns ?? []).flatMap((pattern) => {
    const at = frontMatter.source.indexOf(pattern.text, from);
    if (at < 0) return [];
    from = at + pattern.text.length;
    const span = { start: frontMatter.offset + at, end: frontMatter.offset + from };
    return { ...span, text: pattern.text, base, matches: (): string[] => matchesOf(workspace, pattern) };
  });
}

function matchesOf(workspace: Workspace, { text, matches }: ScopedRule['patterns'][number]): string[] {
  const mayMatch = roughMatcher(text);
  return workspace.index.paths.filter((path) => mayMatch(path) && matches(workspace.absolute(path))).sort();
}
