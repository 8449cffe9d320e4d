import type { AgentId } from '../../agents/ids.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import type { Draft } from '../../edit/draft.js';
import { groupBy, unique } from '../../text/collections.js';
import { lineEndOf, withLineEnd } from '../../text/lines.js';
import { compareText, listed } from '../../text/words.js';
import { childOf } from '../../workspace/paths.js';
import { type Bridging, planBridge } from '../bridge/plan.js';
import { Division } from './divide.js';
import { type Layer, withLayerIndex } from './layer-index.js';
import type { Destination, Move } from './moves.js';
import { scopedFormsFor } from './scoped-forms.js';
import { SKILL_FOLDERS, shareSkill, skillFrontMatter, skillPathsFor } from './skill-files.js';

/** Where the moves with one destination are written. */
interface Target extends Layer {
  /** The folder that its plain paths are read from. */
  folder: string;
  /** `textAt` gives the moved text as it must read in a file. */
  write(textAt: (file: string) => string): void;
}

/** Adds the moves to a draft, with the root's index and the bridges that the new files need. */
export function applyMoves(
  draft: Draft,
  team: readonly AgentId[],
  source: InstructionFile,
  moves: readonly Move[],
): Bridging | undefined {
  if (moves.length === 0) return undefined;
  const before = draft.workspace;
  const lineEnd = lineEndOf(source.document.text);
  const groups = [
    ...groupBy(moves, ({ to }) => `${to.kind}:${to.kind === 'folder' ? to.folder : to.name}`).values(),
  ].map((group) => ({
    group,
    target: targetFor(draft, team, group, lineEnd),
  }));
  const allotments = groups.flatMap(({ group, target }) => group.map(({ lines }) => ({ lines, file: target.path })));
  const division = new Division(before, source.document, source.path, allotments);
  for (const { target } of groups)
    target.write((file) => division.textFor(target.path, { file, folder: target.folder }));
  const rest = division.textFor(source.path, { file: 'AGENTS.md', folder: '' });
  draft.writeText(
    source.path,
    withLayerIndex(
      rest,
      groups.map(({ target }) => target).sort((a, b) => compareText(a.path, b.path)),
      lineEnd,
    ),
  );

  const folders = moves.flatMap(({ to }) => (to.kind === 'folder' ? to.folder : []));
  return folders.length > 0 ? planBridge(draft, team, { only: ['', ...folders] }) : undefined;
}

function targetFor(draft: Draft, team: readonly AgentId[], moves: [Move, ...Move[]], lineEnd: string): Target {
  const [{ to }] = moves;
  const create = (path: string, frontMatter: string, text: string): void =>
    draft.writeText(path, withLineEnd(`${frontMatter}\n`, lineEnd) + withOneLineEnd(text, lineEnd));
  if (to.kind === 'folder') {
    const path = childOf(to.folder, 'AGENTS.md');
    return { path, folder: to.folder, note: noteOn(moves, to), write: (textAt) => append(draft, path, textAt(path)) };
  }
  if (to.kind === 'rule') {
    const forms = scopedFormsFor(team);
    const patterns = unique(moves.flatMap((move) => (move.to.kind === 'rule' ? move.to.patterns : [])));
    const name = freeName(draft, to.name, (each) => forms.map((form) => form.pathOf(each)));
    const write: Target['write'] = (textAt) => {
      for (const { pathOf, frontMatterOf } of forms)
        create(pathOf(name), `---\n${frontMatterOf(patterns)}\n---\n`, textAt(pathOf(name)));
    };
    const copies = forms.length > 1 ? '; each agent has its own copy' : '';
    return {
      path: forms[0]?.pathOf(name) ?? '',
      folder: '',
      note: `for ${listed(patterns.map((pattern) => `\`${pattern}\``))}${copies}`,
      write,
    };
  }
  const name = freeName(draft, to.name, (each) => SKILL_FOLDERS.map((folder) => childOf(folder, each)));
  const [path = '', ...others] = skillPathsFor(draft, team, name);
  const frontMatter = skillFrontMatter(name, to.description);
  const write: Target['write'] = (textAt) => {
    create(path, frontMatter, textAt(path));
    for (const other of others) shareSkill(draft, path, other, frontMatter);
  };
  return { path, folder: '', note: noteOn(moves, to), write };
}

function noteOn(moves: readonly Move[], to: Destination): string {
  // A title that is cut, or that holds a path, would not read well here.
  const titles = moves
    .map(({ title }) => title)
    .filter((title) => /^[^.@`<[*\n]{1,50}(?<!:)$/.test(title) && (to.kind === 'skill' || !title.includes('/')));
  if (titles.length > 0) return listed(unique(titles), 3);
  return to.kind === 'skill' ? 'the steps of that task' : 'the rules for that folder';
}

/** Never overwrites: a name that is taken gets a number. */
function freeName(draft: Draft, wanted: string, pathsOf: (name: string) => string[]): string {
  const isTaken = (path: string): boolean =>
    draft.workspace.exists(draft.workspace.absolute(path)) || draft.stateOf(path).kind !== 'absent';
  let name = wanted;
  for (let number = 2; pathsOf(name).some(isTaken); number++) name = `${wanted}-${number}`;
  return name;
}

function append(draft: Draft, path: string, text: string): void {
  const existing = draft.readText(path) ?? '';
  const lineEnd = lineEndOf(existing || text);
  const gap = existing.trim() === '' ? '' : lineEnd.repeat(/[\r\n]$/.test(existing) ? 1 : 2);
  draft.writeText(path, existing + gap + withLineEnd(withOneLineEnd(text, lineEnd), lineEnd));
}

function withOneLineEnd(text: string, lineEnd: string): string {
  const end = text.trimEnd().length;
  return text.slice(0, end) + (/^[ \t]*/.exec(text.slice(end))?.[0] ?? '') + lineEnd;
}
