import { isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { catalogOf } from '../../agents/catalog.js';
import { type CustomAgent, customAgentsIn, resourcesOf } from '../../agents/kiro/custom-agents.js';
import { trace } from '../../agents/trace.js';
import { stringsIn } from '../../document/data.js';
import { frontMatterOf } from '../../document/front-matter.js';
import type { Draft } from '../../edit/draft.js';
import { appendSetting, removeSettingItems, setSetting } from '../../edit/settings/edit.js';
import { unique } from '../../text/collections.js';
import { Lines, lineEndOf, type Replacement, replaceSpans } from '../../text/lines.js';
import { childOf, relativePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

/** A `resources` entry that names files which the custom agent inherits anyway. */
export interface DoubledResource {
  /** The custom agent's file, from the root. */
  path: string;
  entry: string;
  /** Entries for the other files that its pattern matches, which would otherwise no longer load. */
  replacements: string[];
}

export function dropDoubledResources(draft: Draft): DoubledResource[] {
  const { workspace } = draft;
  const entries = catalogOf(workspace).filter(({ owner, kind }) => owner === 'kiro' && kind === 'settings');
  return unique(entries.map(({ folder }) => workspace.absolute(folder))).flatMap((startFolder) =>
    customAgentsIn(workspace, [childOf(startFolder, '.kiro')]).flatMap((agent) => {
      const doubled = doubledResourcesOf(workspace, startFolder, agent);
      const path = workspace.relative(agent.file.real);
      if (doubled.length === 0) return [];
      const isEdited = (path.endsWith('.json') ? editJson : editFrontMatter)(draft, path, doubled, agent);
      return isEdited ? doubled : [];
    }),
  );
}

function doubledResourcesOf(workspace: Workspace, startFolder: string, agent: CustomAgent): DoubledResource[] {
  const launch = { workspace, startFolder, kiroAgent: agent.name };
  const session = trace('kiro', launch);
  const inherited = new Set(session.start.filter(({ reason }) => reason !== 'resource').map(({ file }) => file));
  return unique(stringsIn(agent.fields.resources)).flatMap((entry) => {
    const loads = resourcesOf(launch, { ...agent, fields: { resources: [entry] } }, session);
    const others = loads.filter(({ file }) => !inherited.has(file));
    const replacements = others.map(({ path }) => `file://${relativePath(startFolder, path)}`);
    return others.length < loads.length ? { path: workspace.relative(agent.file.real), entry, replacements } : [];
  });
}

function editJson(draft: Draft, path: string, doubled: readonly DoubledResource[], { fields }: CustomAgent): boolean {
  const isDoubled = (item: unknown): boolean => doubled.some(({ entry }) => entry === item);
  // An agent's file must outlast its last setting.
  if (!Array.isArray(fields.resources) || fields.resources.every(isDoubled)) setSetting(draft, path, ['resources'], []);
  else removeSettingItems(draft, path, ['resources'], isDoubled);
  for (const item of doubled.flatMap(({ replacements }) => replacements))
    appendSetting(draft, path, ['resources'], item);
  return true;
}

function editFrontMatter(draft: Draft, path: string, doubled: readonly DoubledResource[]): boolean {
  const text = draft.readText(path) ?? '';
  const { source = '', offset = 0 } = frontMatterOf(text) ?? {};
  const { errors, contents } = parseDocument(source);
  const list = errors.length === 0 && isMap(contents) ? contents.get('resources', true) : undefined;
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
    const colon = source.lastIndexOf('resources:', list.range[0]) + 'resources:'.length;
    const isEmptied = items.every(({ item }) => replacementsOf(item)?.length === 0);
    if (isEmptied) splices.push({ start: colon, end: colon, text: ' []' });
  }
  draft.writeText(path, text.slice(0, offset) + replaceSpans(source, splices) + text.slice(offset + source.length));
  return true;
}
