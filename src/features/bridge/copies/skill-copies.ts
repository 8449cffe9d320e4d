// Where there can be no link, a skill's folder is copied. Its SKILL.md holds the mark for all its files.
import type { Draft } from '../../../edit/draft.js';
import { lineEndOf, withLineEnd } from '../../../text/lines.js';
import { childOf, parentOf, relativePath, resolvePath } from '../../../workspace/paths.js';
import type { SourceFile } from '../../../workspace/source.js';
import { walk } from '../../../workspace/walk.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { rebased } from '../own-text.js';
import { type CopyMark, copyMarkOf, hashOfRest, hashOfText, sharedTextOf, withMark } from './mark.js';
import { mergeTexts } from './merge.js';

export interface Skill {
  /** Of its real SKILL.md, from the root. */
  path: string;
  file: SourceFile;
}

type Assets = Map<string, Buffer>;

/** The files beside SKILL.md, by their path from there. */
export function assetsOf(workspace: Workspace, { file }: Skill): Assets {
  const folder = parentOf(file.real);
  const paths = walk(workspace, folder, { sorted: true }).filter((path) => path !== file.real);
  return new Map(
    paths.flatMap((path) => {
      const bytes = workspace.read(path)?.bytes;
      return bytes ? [[relativePath(folder, path), bytes] as const] : [];
    }),
  );
}

/** The same in a checkout with other line ends. */
export function hashOfAsset(bytes: Buffer): string {
  return hashOfText(bytes.toString('latin1').replaceAll('\r\n', '\n'));
}

function hashOfAssets(assets: Assets): string {
  return hashOfRest([...assets].map(([name, bytes]) => [name, hashOfAsset(bytes)]));
}

function markFor(source: Skill, text: string, ofSource: Assets, ofCopy: Assets): CopyMark {
  const [restOfSource, restOfCopy] = [hashOfAssets(ofSource), hashOfAssets(ofCopy)];
  return { source: source.path, text: hashOfText(text), restOfSource, restOfCopy };
}

/** At another depth, a path out of the skill's folder needs another spelling. */
function textAt(workspace: Workspace, text: string, from: string, to: string): string {
  if (from.split('/').length === to.split('/').length || !text.includes('../')) return text;
  const leadsOut = (path: string): boolean =>
    path.startsWith('../') && workspace.exists(resolvePath(workspace.absolute(parentOf(from)), path));
  return rebased(text, parentOf(from), parentOf(to), leadsOut);
}

export function copySkill(draft: Draft, workspace: Workspace, source: Skill, folder: string): void {
  const path = childOf(folder, 'SKILL.md');
  const [text, assets] = [textAt(workspace, sharedTextOf(source.file), source.path, path), assetsOf(workspace, source)];
  draft.writeText(path, withMark(text, markFor(source, text, assets, assets)));
  for (const [name, bytes] of assets)
    draft.set(childOf(folder, name), { kind: 'file', bytes, copyOf: childOf(parentOf(source.path), name) });
}

export function adoptSkill(draft: Draft, workspace: Workspace, source: Skill, copy: Skill): void {
  const mark = markFor(source, sharedTextOf(source.file), assetsOf(workspace, source), assetsOf(workspace, copy));
  draft.writeText(copy.path, withMark(copy.file.decoded.text, mark));
}

export function removeSkill(draft: Draft, workspace: Workspace, copy: Skill): void {
  for (const name of ['SKILL.md', ...assetsOf(workspace, copy).keys()])
    draft.set(childOf(parentOf(copy.path), name), { kind: 'absent' });
}

export function isSkillEdited(workspace: Workspace, copy: Skill): boolean {
  const { text, restOfCopy } = copyMarkOf(copy.file) as CopyMark;
  return text !== hashOfText(sharedTextOf(copy.file)) || restOfCopy !== hashOfAssets(assetsOf(workspace, copy));
}

/** What brings a source and its copies to one state, or else the copy whose edit conflicts with another. */
export function reconcileSkill(
  workspace: Workspace,
  source: Skill,
  copies: readonly Skill[],
): { stale: Skill[]; repair(draft: Draft): void } | { conflict: Skill } {
  let [text, assets] = [sharedTextOf(source.file), assetsOf(workspace, source)];
  let holder = source;
  const merged = new Set<string>();
  for (const copy of copies) {
    const mark = copyMarkOf(copy.file) as CopyMark;
    const [theirs, theirAssets] = [sharedTextOf(copy.file), assetsOf(workspace, copy)];
    const ours = textAt(workspace, text, source.path, copy.path);
    const next = merged.has(theirs) ? ours : mergeTexts(ours, theirs, mark.text);
    if (next === undefined) return { conflict: copy };
    merged.add(theirs);
    if (next !== ours) text = textAt(workspace, next, copy.path, source.path);
    if ([mark.restOfCopy, hashOfAssets(assets)].includes(hashOfAssets(theirAssets))) continue;
    if (mark.restOfSource !== hashOfAssets(assets)) return { conflict: copy };
    [assets, holder] = [theirAssets, copy];
  }
  const textOf = ({ path }: Skill): string => textAt(workspace, text, source.path, path);
  const markOf = (copy: Skill): CopyMark => markFor(source, textOf(copy), assets, assets);
  const stale = copies.filter(
    (copy) => JSON.stringify(copyMarkOf(copy.file)) !== JSON.stringify(markOf(copy)) || isSkillEdited(workspace, copy),
  );
  const repair = (draft: Draft): void => {
    for (const skill of [source, ...stale]) {
      const { path, file } = skill;
      const own = withLineEnd(textOf(skill), lineEndOf(file.decoded.text));
      if (skill !== source) draft.writeText(path, withMark(own, markOf(skill)));
      else if (text !== sharedTextOf(file)) draft.writeText(path, own);
      const old = assetsOf(workspace, skill);
      for (const name of new Set([...old.keys(), ...assets.keys()])) {
        const bytes = assets.get(name);
        if (bytes && old.get(name)?.equals(bytes)) continue;
        const copyOf = childOf(parentOf(holder.path), name);
        draft.set(childOf(parentOf(path), name), bytes ? { kind: 'file', bytes, copyOf } : { kind: 'absent' });
      }
    }
  };
  return { stale, repair };
}
