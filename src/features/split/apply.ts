import type { AgentId } from '../../agents/ids.js';
import { folderOf, type InstructionFile, instructionFilesOf, isProse } from '../../agents/instruction-files.js';
import { INSTRUCTION_NAMES } from '../../agents/names.js';
import type { Draft } from '../../edit/draft.js';
import { groupBy, unique } from '../../text/collections.js';
import { lineEndOf, withLineEnd } from '../../text/lines.js';
import { compareText, listed } from '../../text/words.js';
import { childOf, isInside, nameOf, parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type Bridging, planBridge } from '../bridge/plan.js';
import { SOURCE_NAME } from '../bridge/sources.js';
import { nestedFileOf, pagePathOf, pointerTo } from './destinations.js';
import { Division } from './divide.js';
import { type MovedHeadings, redirectLinks } from './inbound-links.js';
import { type Layer, withLayerIndex } from './layer-index.js';
import type { Destination, Move, Split } from './moves.js';
import { scopedFormsFor } from './scoped-forms.js';
import { SKILL_FOLDERS, shareSkill, skillFrontMatter, skillPathsFor } from './skill-files.js';

/** Where the moves with one destination are written. */
interface Target extends Layer {
  /** The folder that its plain paths are read from. */
  folder: string;
  /** `textAt` gives the moved text as it must read in a file. */
  write(textAt: (file: string) => string): void;
}

export interface Applied {
  bridging: Bridging | undefined;
  /** The file that each move has gone to. */
  paths: ReadonlyMap<Move, string>;
}

/** Adds the moves to a draft, with the lines that point to the new files and the bridges that those need. */
export function applyMoves(
  draft: Draft,
  team: readonly AgentId[],
  splits: readonly Split[],
  bridgesRoot = false,
): Applied {
  const before = draft.workspace;
  const paths = new Map<Move, string>();
  const headings: MovedHeadings = new Map();
  // A file is rewritten before one above it adds to it.
  const deepestFirst = splits.toSorted((a, b) => folderOf(b.source).length - folderOf(a.source).length);
  for (const { source, moves } of deepestFirst.filter((split) => split.moves.length > 0)) {
    const groups = [...groupBy(moves, ({ to }) => `${to.kind}:${to.kind === 'folder' ? to.folder : to.name}`).values()];
    const targets = groups.map((group) => ({ group, ...targetFor(draft, before, source, group) }));
    const allotments = targets.flatMap(({ group, path }) =>
      group.map((move) => {
        paths.set(move, path);
        return {
          ...move,
          file: path,
          pointer: move.to.kind === 'page' ? pointerTo(source, path, move.to.when) : undefined,
        };
      }),
    );
    const division = new Division(before, source, allotments);
    headings.set(source.path, division.movedHeadings);
    for (const { path, folder, write } of targets) write((file) => division.textFor(path, { file, folder }));
    const rest = division.textFor(source.path, { file: source.path, folder: folderOf(source) });
    const layers = targets
      .filter(({ group }) => group[0].to.kind !== 'page')
      .sort((a, b) => compareText(a.path, b.path));
    draft.writeText(
      source.path,
      withLayerIndex(withOneLineEnd(rest, lineEndOf(source.document.text)), folderOf(source), layers),
    );
  }
  if ([...headings.values()].some(({ size }) => size > 0)) {
    const written = draft.edits.flatMap(({ path, after }) => (after.kind === 'file' && isProse(path) ? path : []));
    redirectLinks(draft, unique([...instructionFilesOf(before, team).map(({ path }) => path), ...written]), headings);
  }
  const nesting = splits.flatMap(({ source, moves }) =>
    moves
      .map((move) => paths.get(move) ?? '')
      .filter((path) => nameOf(path) === SOURCE_NAME && !isBridgedAlike(before, folderOf(source), parentOf(path)))
      .map((path) => ({ source, folder: parentOf(path) })),
  );
  if (nesting.length === 0) return { bridging: undefined, paths };
  const readers = team.filter((agent) => nesting.some(({ source }) => source.agents.includes(agent)));
  const only = [...(bridgesRoot ? [''] : []), ...nesting.map(({ folder }) => folder)];
  return { bridging: { ...planBridge(draft, readers, { only }), samples: [] }, paths };
}

/** The folder has an AGENTS.md already, with each file beside it that the source has. */
function isBridgedAlike({ index }: Workspace, home: string, folder: string): boolean {
  const names = INSTRUCTION_NAMES.filter((name) => name === SOURCE_NAME || index.hasFile(childOf(home, name)));
  return names.every((name) => index.hasFile(childOf(folder, name)));
}

function targetFor(draft: Draft, before: Workspace, source: InstructionFile, moves: [Move, ...Move[]]): Target {
  const [{ to }] = moves;
  const lineEnd = lineEndOf(source.document.text);
  const note = noteOn(moves, to);
  const create = (path: string, frontMatter: string, text: string): void =>
    draft.writeText(path, withLineEnd(frontMatter && `${frontMatter}\n`, lineEnd) + withOneLineEnd(text, lineEnd));
  if (to.kind === 'folder') {
    const path = nestedFileOf(before, source, to.folder) ?? childOf(to.folder, SOURCE_NAME);
    return { path, folder: to.folder, note, write: (textAt) => append(draft, path, textAt(path)) };
  }
  if (to.kind === 'page') {
    const path = pagePathOf(
      source,
      freeName(draft, to.name, (each) => [pagePathOf(source, each)]),
    );
    return { path, folder: parentOf(path), note, write: (textAt) => create(path, '', textAt(path)) };
  }
  if (to.kind === 'rule') {
    const forms = scopedFormsFor(source.agents);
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
  const [path = '', ...others] = skillPathsFor(before, source.agents, name);
  const frontMatter = skillFrontMatter(name, to.description);
  const write: Target['write'] = (textAt) => {
    create(path, frontMatter, textAt(path));
    for (const other of others) shareSkill(draft, path, other, frontMatter);
  };
  return { path, folder: '', note, write };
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
  const { base, edits } = draft;
  const isTaken = (path: string): boolean =>
    base.exists(base.absolute(path)) ||
    edits.some((edit) => isInside(edit.path, path)) ||
    draft.stateOf(path).kind !== 'absent';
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
