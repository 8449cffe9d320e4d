// Makes a rule's copies, and keeps them and their source in agreement.
import type { RuleFormat } from '../../../agents/descriptor.js';
import type { AgentId } from '../../../agents/ids.js';
import { unique } from '../../../text/collections.js';
import type { SourceFile } from '../../../workspace/source.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { type CopyMark, copyMarkOf, hashOfRest, hashOfText, sharedTextOf, withMark } from './mark.js';
import { mergeTexts } from './merge.js';
import { carried, remarksIn, type Scope, scopeFromRoot, scopeIn, withBody, withScope } from './rule-text.js';

/** Paths are from the root. */
export interface RuleFile {
  path: string;
  /** The folder that it speaks for. */
  folder: string;
  /** Its path from its rules folder, without the suffix. */
  name: string;
  file: SourceFile;
  owner: AgentId;
  format: RuleFormat;
  scope: Scope;
}

/** New texts by path. */
export type Rewrites = Map<string, string>;

/** Nothing where the format cannot say when the rule loads. */
export function newCopy(workspace: Workspace, source: RuleFile, format: RuleFormat, path: string): string | undefined {
  const body = carried(workspace, sharedTextOf(source.file), source.path, path);
  const text = withScope(`---\n---\n\n${body}`, format, scopeFromRoot(source.scope, source.folder), path);
  return text && marked(text, body, source, source.scope, { format, path });
}

/** A hand-made copy keeps its own front matter. */
export function adopted(source: RuleFile, copy: RuleFile): string {
  return marked(copy.file.decoded.text, sharedTextOf(copy.file), source, source.scope, copy);
}

function marked(
  text: string,
  body: string,
  source: RuleFile,
  scope: Scope,
  copy: Pick<RuleFile, 'format' | 'path'>,
): string {
  const [restOfSource, restOfCopy] = [hashOfRest(scope), hashOfRest(scopeIn(text, copy.format, copy.path))];
  return withMark(text, { source: source.path, text: hashOfText(body), restOfSource, restOfCopy });
}

function markOf({ file }: RuleFile): CopyMark {
  return copyMarkOf(file) as CopyMark;
}

/** Nothing that a person wrote would go with it. */
export function isDisposable(copy: RuleFile): boolean {
  return !isEdited(copy) && remarksIn(copy.file.decoded.text, copy.format).length === 0;
}

export function isEdited(copy: RuleFile): boolean {
  return hasNewText(copy) || hasNewScope(copy);
}

function hasNewText(copy: RuleFile): boolean {
  return markOf(copy).text !== hashOfText(sharedTextOf(copy.file));
}

function hasNewScope(copy: RuleFile): boolean {
  return markOf(copy).restOfCopy !== hashOfRest(copy.scope);
}

/** What brings a source and its copies to one state, or else the copy whose edit conflicts with another. */
export function reconcile(
  workspace: Workspace,
  source: RuleFile,
  copies: readonly RuleFile[],
): { rewrites: Rewrites; removed: string[] } | { conflict: RuleFile } {
  let body = sharedTextOf(source.file);
  const merged = new Set<string>();
  for (const copy of copies.filter(hasNewText)) {
    const theirs = sharedTextOf(copy.file);
    if (merged.has(theirs)) continue;
    const ours = carried(workspace, body, source.path, copy.path);
    const text = mergeTexts(ours, theirs, markOf(copy).text);
    if (text === undefined) return { conflict: copy };
    merged.add(theirs);
    // A line that nobody edited keeps the source's spelling of its paths.
    const lines = body.split('\n');
    const originals = new Map(ours.split('\n').map((line, i) => [line, lines[i]]));
    const back = carried(workspace, text, copy.path, source.path).split('\n');
    body = text
      .split('\n')
      .map((line, i) => originals.get(line) ?? back[i])
      .join('\n');
  }
  let sourceText = source.file.decoded.text;
  if (body !== sharedTextOf(source.file)) sourceText = withBody(sourceText, body);

  const rescoped = copies.filter(hasNewScope);
  const [first] = rescoped;
  if (first && !rescoped.every((copy) => agreesOnScope(source, copy))) {
    const isOneSided = markOf(first).restOfSource === hashOfRest(source.scope);
    const isUnanimous = unique(rescoped.map(({ scope }) => `${scope.loads} ${scope.globs}`)).length === 1;
    const text =
      isOneSided && isUnanimous && withScope(sourceText, source.format, scopeBack(source, first), source.path);
    if (!text) return { conflict: first };
    sourceText = text;
  }

  const scope = scopeIn(sourceText, source.format, source.path) ?? source.scope;
  const rewrites: Rewrites = new Map(sourceText === source.file.decoded.text ? [] : [[source.path, sourceText]]);
  const removed: string[] = [];
  for (const copy of copies) {
    const { path, format, file } = copy;
    const ownBody = carried(workspace, body, source.path, path);
    const text = ownBody === sharedTextOf(file) ? file.decoded.text : withBody(file.decoded.text, ownBody);
    const keepsScope = hasNewScope(copy) || markOf(copy).restOfSource === hashOfRest(scope);
    const scoped = keepsScope ? text : withScope(text, format, scopeFromRoot(scope, source.folder), path);
    const next = scoped && marked(scoped, ownBody, source, scope, copy);
    if (next === undefined && remarksIn(file.decoded.text, format).length > 0) return { conflict: copy };
    if (next === undefined) removed.push(path);
    else if (next !== file.decoded.text) rewrites.set(path, next);
  }
  return { rewrites, removed };
}

function agreesOnScope(source: RuleFile, { format, path, scope }: RuleFile): boolean {
  const text = withScope('', format, scopeFromRoot(source.scope, source.folder), path);
  return text !== undefined && hashOfRest(scopeIn(text, format, path)) === hashOfRest(scope);
}

/** What the copy's format has no words for stays as the source has it. */
function scopeBack({ scope, folder }: RuleFile, copy: RuleFile): Scope {
  const canNegate = copy.format.frontMatterOf({ loads: 'match', globs: ['a', '!b'] })?.includes('!');
  const negations = canNegate ? [] : scope.globs.filter((glob) => glob.startsWith('!'));
  const globs = copy.scope.globs.map((glob) => (folder === '' ? glob : glob.replace(`${folder}/`, '')));
  return {
    loads: copy.scope.loads,
    globs: unique([...globs, ...negations]),
    description: copy.scope.description ?? scope.description,
  };
}
