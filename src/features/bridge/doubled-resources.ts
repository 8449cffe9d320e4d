import { isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { catalogOf } from '../../agents/catalog.js';
import type { DoubledEntry } from '../../agents/descriptor.js';
import type { AgentId } from '../../agents/ids.js';
import { AGENTS } from '../../agents/registry.js';
import { stringsIn } from '../../document/data.js';
import { frontMatterOf } from '../../document/front-matter.js';
import type { Draft } from '../../edit/draft.js';
import { appendSetting, readSettings, removeSettingItems, setSetting } from '../../edit/settings/edit.js';
import { groupBy, unique } from '../../text/collections.js';
import { Lines, lineEndOf, type Replacement, replaceSpans } from '../../text/lines.js';

/** An entry of a custom agent that names files which it inherits anyway. */
export interface DoubledResource extends Pick<DoubledEntry, 'entry' | 'replacements'> {
  agent: AgentId;
  /** The custom agent's file, from the root. */
  path: string;
}

type Doubled = [DoubledEntry, ...DoubledEntry[]];

export function dropDoubledResources(draft: Draft, agent: AgentId): DoubledResource[] {
  const { workspace } = draft;
  const { customAgents } = AGENTS[agent];
  if (!customAgents) return [];
  const folders = unique(catalogOf(workspace).flatMap(({ owner, folder }) => (owner === agent ? folder : [])));
  const entries = folders.flatMap((folder) => customAgents.doubledEntriesIn(workspace, workspace.absolute(folder)));
  return [...groupBy(entries, ({ file }) => workspace.relative(file.real))].flatMap(([path, doubled]) => {
    const isEdited = (path.endsWith('.json') ? editJson : editFrontMatter)(draft, path, doubled);
    return isEdited ? doubled.map(({ entry, replacements }) => ({ agent, path, entry, replacements })) : [];
  });
}

function editJson(draft: Draft, path: string, doubled: Doubled): boolean {
  const [{ key }] = doubled;
  const isDoubled = (item: unknown): boolean => doubled.some(({ entry }) => entry === item);
  // An agent's file must outlast its last setting.
  if (stringsIn(readSettings(draft, path)[key]).every(isDoubled)) setSetting(draft, path, [key], []);
  else removeSettingItems(draft, path, [key], isDoubled);
  for (const item of doubled.flatMap(({ replacements }) => replacements)) appendSetting(draft, path, [key], item);
  return true;
}

function editFrontMatter(draft: Draft, path: string, doubled: Doubled): boolean {
  const [{ key }] = doubled;
  const text = draft.readText(path) ?? '';
  const { source = '', offset = 0 } = frontMatterOf(text) ?? {};
  const { errors, contents } = parseDocument(source);
  const list = errors.length === 0 && isMap(contents) ? contents.get(key, true) : undefined;
  if (!isSeq(list) || !list.range) return false;
  const replacementsOf = (item: unknown): string[] | undefined =>
    doubled
      .find(({ entry }) => isScalar(item) && entry === item.value)
      ?.replacements.map((entry) => JSON.stringify(entry));
  const items = list.items.flatMap((item) => (isNode(item) && item.range ? { item, range: item.range } : []));
  const lines = new Lines(source);
  const splices: Replacement[] = [];
  if (list.flow) {
    const kept = items.flatMap(({ item, range }) => replacementsOf(item) ?? source.slice(range[0], range[1]));
    splices.push({ start: list.range[0], end: list.range[1], text: `[${kept.join(', ')}]` });
  } else {
    for (const { item, range } of items) {
      const start = lines.startOf(lines.positionAt(range[0]).line);
      const end = lines.startOf(lines.positionAt(range[1]).line + 1);
      const written = replacementsOf(item)?.map((entry) => source.slice(start, range[0]) + entry + lineEndOf(text));
      if (written) splices.push({ start, end, text: written.join('') });
    }
    // A key with no items would be null, which is no list.
    const colon = source.lastIndexOf(`${key}:`, list.range[0]) + key.length + 1;
    const isEmptied = items.every(({ item }) => replacementsOf(item)?.length === 0);
    if (isEmptied) splices.push({ start: colon, end: colon, text: ' []' });
  }
  draft.writeText(path, text.slice(0, offset) + replaceSpans(source, splices) + text.slice(offset + source.length));
  return true;
}
