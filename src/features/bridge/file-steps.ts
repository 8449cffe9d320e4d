import type { Draft } from '../../edit/draft.js';
import { childOf, parentOf } from '../../workspace/paths.js';
import { withoutCopyOf } from './copied-text.js';
import { rebased, withImport, withoutImports } from './own-text.js';
import type { Place, Site } from './places.js';

/** Where hand-written text has the only place, that file imports the AGENTS.md instead. */
export function addLink(draft: Draft, site: Site): void {
  if (site.source === undefined || site.places.some(({ kind }) => kind === 'link' || kind === 'source')) return;
  const place = vacancyIn(draft, site.places);
  if (!place) {
    if (site.places.some(({ kind }) => kind === 'own')) addImport(draft, site);
    return;
  }
  draft.set(place.path, { kind: 'link', target: place.target });
  for (const other of site.places) if (other.kind === 'own') trimCopy(draft, other, site);
}

export function addImport(draft: Draft, site: Site): void {
  if (!takesImport(site)) return;
  const usable = site.places.filter(({ kind, isPinned }) => kind !== 'fixed' && !(kind === 'spare' && isPinned));
  const place =
    usable.find(({ hasImport }) => hasImport) ??
    usable.find(({ kind }) => kind !== 'free' && kind !== 'private') ??
    vacancyIn(draft, usable);
  if (!place) return;
  // A link that stayed beside the import would still fail in a checkout without links.
  dropBridges(draft, { ...site, places: site.places.filter((other) => other !== place && other.kind === 'link') });
  importAt(draft, place, site);
}

export function addHiddenImport(draft: Draft, site: Site): void {
  const [usual, hidden] = site.places;
  if (!takesImport(site) || !usual || !hidden) return;
  if (hidden.kind === 'fixed' || hidden.kind === 'private' || draft.base.isIgnored(hidden.path)) {
    addImport(draft, site);
    return;
  }
  for (const drop of [dropImports, dropBridges]) drop(draft, { ...site, places: [usual] });
  if (usual.kind === 'own') trimCopy(draft, usual, site);
  importAt(draft, hidden, site);
}

/** Not where the text arrives by a way that must stay. */
function takesImport({ source, places }: Site): boolean {
  return (
    source !== undefined && !places.some(({ kind, isPinned }) => kind === 'source' || (kind === 'link' && isPinned))
  );
}

function importAt(draft: Draft, place: Place, site: Site): void {
  const { path, kind, target, hasImport } = place;
  if (kind !== 'own') {
    if (kind !== 'stub') draft.set(path, { kind: 'file', bytes: Buffer.from(`@${target}\n`) });
    return;
  }
  trimCopy(draft, place, site);
  const hasBom = draft.base.read(draft.base.absolute(path))?.decoded.hasBom ?? false;
  if (!hasImport) rewrite(draft, path, (text) => withImport(text, target, hasBom));
}

export function dropImports(draft: Draft, { places }: Site): void {
  for (const { path, kind, isSource, mayGo } of places) {
    if (kind === 'own') rewrite(draft, path, (text) => withoutImports(text, isSource));
    else if ((kind === 'stub' || kind === 'spare') && mayGo) draft.set(path, { kind: 'absent' });
  }
}

export function dropBridges(draft: Draft, { places }: Site): void {
  for (const { path, kind, mayGo } of places) {
    if (['link', 'stub', 'spare'].includes(kind) && mayGo) draft.set(path, { kind: 'absent' });
  }
}

export function moveToRule(draft: Draft, site: Site, name: string): void {
  const place = site.places.find(({ kind, mayGo }) => kind === 'own' && mayGo);
  const rule = childOf(site.folder, name);
  if (!place || draft.base.isIgnored(rule) || draft.stateOf(rule).kind !== 'absent') return;
  trimCopy(draft, place, site);
  draft.set(rule, draft.stateOf(place.path));
  rewrite(draft, rule, (text) => rebased(text, parentOf(place.path), parentOf(rule)));
  draft.set(place.path, { kind: 'absent' });
}

/** The place for a new bridge: that of an old one, else one that git will not ignore. */
function vacancyIn(draft: Draft, places: readonly Place[]): Place | undefined {
  const free = places.filter(({ kind }) => kind === 'free');
  const old = places.find(({ kind }) => kind === 'stub' || kind === 'spare');
  const isServed = places.some(({ kind }) => kind === 'private' || kind === 'own');
  return old ?? free.find(({ path }) => !draft.base.isIgnored(path)) ?? (isServed ? undefined : free[0]);
}

function trimCopy(draft: Draft, { path, isPinned }: Place, { source }: Site): void {
  if (source !== undefined && !isPinned) rewrite(draft, path, (text) => withoutCopyOf(text, source));
}

function rewrite(draft: Draft, path: string, change: (text: string) => string): void {
  draft.writeText(path, change(draft.readText(path) ?? ''));
}
