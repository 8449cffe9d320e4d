import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import type { Trace } from '../../../agents/model.js';
import { ofAllAgents } from '../../../agents/registry.js';
import { eachIn, type Footprint, type Surroundings, type Wire } from '../../../agents/wire.js';
import { unique } from '../../../text/collections.js';
import { mainCheckoutOf } from '../../../workspace/git-root.js';
import { openMachine } from '../../../workspace/open.js';
import { childOf, isAbsolute, isInside, parentOf, portable, topOf, upwardFrom } from '../../../workspace/paths.js';
import { walk } from '../../../workspace/walk.js';
import type { User, Workspace } from '../../../workspace/workspace.js';
import { candidatesIn, inToolFolder, mentionedBy, pathFrom, withMovedImports } from './candidates.js';
import { addGit } from './git.js';
import { Mirror } from './mirror.js';
import { cleanSettings, textsInSettings } from './settings.js';

export interface CopyOrder {
  source: Workspace;
  startFolder: string;
  reads: readonly string[];
  /** Whose files and variables go into the copy too, if anyone's. */
  user: User | undefined;
  wires: readonly Wire[];
  /** What the agents are predicted to do with the original. */
  traces: readonly Trace[];
  /** More files to hold out to them. */
  extras: readonly string[];
  /** Skills and the like, of which only an entry in a list can arrive. */
  offers?: readonly string[];
  /** More names from which programs are started, in any folder. */
  runnable?: readonly string[];
}

/** Paths are those in the copy. */
export interface Copy {
  mirror: Mirror;
  startFolder: string;
  reads: string[];
  user: { home: string; env: Record<string, string> };
  /** Every file that might load as instructions. */
  candidates: string[];
}

const VARIABLE = /(?:\{env:|\$\{)(\w+)\}|\$(\w+)/g;
const IGNORE_FILES = ['.gitignore', ...ofAllAgents(({ files }) => files.ignoreFile)];

/** Fills an empty folder with what loading needs, and with nothing that could start a program. */
export function makeCopy(base: string, order: CopyOrder): Copy {
  const { source, startFolder, reads, wires } = order;
  const mirror = new Mirror(source, base);
  const inCopy = (path: string): string => mirror.inCopy(path);
  const user = userFor(order);
  const readFolders = reads.flatMap((path) => [parentOf(path), parentOf(source.resolve(path).real)]);
  const folders = unique([startFolder, ...readFolders].flatMap(upwardFrom));
  const checkout = mainCheckoutOf(source, source.root);
  const list = (folder: string): string[] => eachIn([folder], ...source.list(folder));
  const surroundings: Surroundings = { folders: unique([...folders, checkout]), user, checkout, list, inCopy };
  const footprints = wires.map((wire) => wire.footprint(surroundings));

  // Whatever is added in a cleaned form comes first.
  const named = addSettings(mirror, footprints, order);
  for (const folder of folders) addGit(source, mirror, folder);
  const settings = new Set(footprints.flatMap((footprint) => footprint.settings));
  const userFolders = footprints.flatMap((footprint) => footprint.userFolders);
  const searched = [...folders, ...userFolders];
  const candidates = new Set([
    ...order.traces.flatMap(pathsMetIn).filter((path) => !settings.has(path) && !order.offers?.includes(path)),
    ...folders.flatMap((folder) => candidatesIn(source, folder)),
    ...userFolders.flatMap((folder) => inToolFolder(source, folder)),
    ...named.flatMap((text) => searched.map((folder) => pathFrom(folder, mirror.original(text), user.home))),
    ...order.extras,
  ]);
  // A set's iterator meets what is added on the way.
  for (const path of candidates) for (const target of mentionedBy(source, path, user.home)) candidates.add(target);
  const expandsImports = wires.some((wire) => wire.takesAbsoluteImports);
  const moved = (path: string): string | undefined => (source.isFile(path) ? inCopy(path) : undefined);
  for (const path of candidates) mirror.add(path, (bytes) => (expandsImports ? withMovedImports(bytes, moved) : bytes));
  for (const path of [
    ...folders,
    ...userFolders,
    ...eachIn(folders, ...IGNORE_FILES),
    ...reads,
    ...(order.offers ?? []),
  ])
    mirror.add(path);
  for (const [from, to] of footprints.flatMap((footprint) => footprint.moved ?? [])) mirror.addAs(from, to);
  for (const { trust } of footprints) if (trust && !order.user) mirror.put(inCopy(trust[0]), trust[1]);

  const copy = {
    mirror,
    startFolder: inCopy(startFolder),
    reads: reads.map(inCopy),
    user: { home: inCopy(user.home), env: variablesOf(wires, user, inCopy) },
    candidates: [...candidates]
      .filter((path) => source.isFile(path))
      .map(inCopy)
      .filter(existsSync),
  };
  for (const folder of [copy.startFolder, copy.user.home]) mkdirSync(folder, { recursive: true });
  const runnable = [
    ...footprints.flatMap((footprint) => footprint.runnable),
    ...eachIn(folders, ...(order.runnable ?? [])),
  ];
  disarm(copy, runnable.map(inCopy));
  return copy;
}

/** With every path among the variables made absolute. Without a user, an empty home stands in. */
function userFor({ user, wires, startFolder }: CopyOrder): User {
  if (!user) return { home: childOf(topOf(startFolder), 'empty-home'), env: {} };
  return { home: user.home, env: variablesOf(wires, user, (path) => pathFrom(startFolder, path, user.home)) };
}

function variablesOf(wires: readonly Wire[], user: User, moved: (path: string) => string): Record<string, string> {
  const entries = wires.flatMap(({ variables }) =>
    Object.entries(variables).flatMap(([name, kind]) => {
      const value = user.env[name];
      if (!value) return [];
      if (kind === 'switch') return [[name, value]];
      const paths = kind === 'path' ? [value] : value.split(',').flatMap((path) => path.trim() || []);
      return [[name, paths.map(moved).join(',')]];
    }),
  );
  return Object.fromEntries(entries);
}

/** Returns the texts in them that may name files. */
function addSettings(mirror: Mirror, footprints: readonly Footprint[], { source, traces, user }: CopyOrder): string[] {
  const faults = traces
    .flatMap((trace) => trace.faults)
    .filter(({ rule, severity }) => rule === 'bad-settings' && severity === 'error');
  const moved = (written: string): string | undefined => {
    // The agent gets none of the user's variables, so those in a path are filled in here.
    const filled = written.replace(VARIABLE, (whole, braced, bare) => user?.env[braced ?? bare] ?? whole);
    const text = /\s/.test(written) ? written : filled;
    // opencode would fetch the one, and read the other from anywhere.
    if (/^https?:\/\/\S+$|\{file:/i.test(text)) return undefined;
    return isAbsolute(portable(text)) && !text.includes('\n') ? mirror.inCopy(text) : text;
  };
  const named: string[] = [];
  for (const path of unique(footprints.flatMap(({ settings }) => settings))) {
    const keys = footprints.filter(({ settings }) => settings.includes(path)).flatMap((footprint) => footprint.keys);
    const faultOffsets = faults
      .filter(({ file }) => file.real === source.resolve(path).real)
      .map(({ offset }) => offset);
    mirror.add(path, (bytes) => {
      const cleaned = cleanSettings(path, bytes, { keys, faultOffsets, moved });
      named.push(...textsInSettings(path, cleaned));
      return cleaned;
    });
  }
  return unique(named);
}

function pathsMetIn({ start, onTouch, afterCompact, scoped, skipped }: Trace): string[] {
  return [...start, ...onTouch, ...afterCompact, ...scoped, ...skipped].map(({ path }) => path);
}

/** A file that is imported or read may also be a hook or a plugin. It is emptied, by whatever name it came. */
function disarm({ mirror, startFolder, user }: Copy, runnable: readonly string[]): void {
  const copied = openMachine(startFolder, user);
  for (const path of runnable.flatMap((at) => [at, ...walk(copied, at, { followLinks: true })])) {
    const { kind, real } = copied.resolve(path);
    if (kind === 'file' && isInside(real, mirror.base)) writeFileSync(real, real.endsWith('.json') ? '{}\n' : '');
  }
}
