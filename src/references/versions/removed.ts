// Dependencies that a text says are used, and that history shows were removed.
import { isSample } from '../../agents/catalog.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import { groupBy, unique } from '../../text/collections.js';
import { batched, type Commit, historyOf } from '../../workspace/history/history.js';
import { hunksUpTo } from '../../workspace/history/lines.js';
import { objectsAt, type PathAt, textsAt } from '../../workspace/history/snapshots.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isAboutToday, isPortable } from '../audience.js';
import { referencesOf } from '../extract.js';
import { type Query, searchCode } from '../names/code.js';
import { type Origin, originsOf } from '../origins.js';
import { Wording } from '../wording.js';
import { breakingCommitsOf } from './changes.js';
import { declarationsOf, manifestsNear } from './declared.js';
import { declarationsIn } from './manifests.js';
import type { ToolMention } from './mentions.js';

const MAX_PACKAGES = 1000;
/** Git is asked what so many manifests held at so many of the commits that wrote a file. */
const MAX_MANIFESTS = 12;
const MAX_COMMITS = 12;

export interface Undeclared {
  file: InstructionFile;
  mention: ToolMention;
  tool: string;
}

export interface RemovedDependency extends Undeclared {
  manifest: string;
  origin: Origin;
  change: { commit: Commit | undefined } | undefined;
}

export function undeclaredIn(workspace: Workspace, file: InstructionFile): Undeclared[] {
  if (!isAboutToday(file) || isSample(file.path) || isPortable(file)) return [];
  return referencesOf(file.document)
    .packages.slice(0, MAX_PACKAGES)
    .flatMap((mention) => {
      const tool = mention.tools[0]?.key ?? '';
      return tool.length < 3 || declarationsOf(workspace).has(tool) ? [] : { file, mention, tool };
    });
}

const dependenciesAt = batched(
  ({ commit, path }: PathAt) => `${commit}:${path}`,
  (history, places) => {
    const textOf = textsAt(history, places);
    const byText = groupBy(places, (place) => textOf(place) ?? '');
    const tools = new Map([...byText].map(([text, [{ path }]]) => [text, dependenciesIn(path, text)]));
    return (place): Set<string> | undefined => tools.get(textOf(place) ?? '');
  },
);

function dependenciesIn(path: string, text: string): Set<string> {
  return new Set(declarationsIn(path, text).flatMap(({ kind, tool }) => (kind === 'dependency' ? tool : [])));
}

export function removedAmong(workspace: Workspace, undeclared: readonly Undeclared[]): RemovedDependency[] {
  const history = undeclared.length > 0 ? historyOf(workspace) : undefined;
  if (!history) return [];
  const atHead = (file: InstructionFile): PathAt => ({ commit: history.head, path: file.path });
  const files = unique(undeclared.map(({ file }) => file));
  const idOf = objectsAt(history, files.map(atHead));
  const hunksOf = hunksUpTo(history, files.map(atHead).filter(idOf));
  const manifests = new Map(files.map((file) => [file, manifestsNear(workspace, file).slice(0, MAX_MANIFESTS)]));
  const placesOf = (file: InstructionFile, commits: string[]): PathAt[] =>
    commits.flatMap((commit) => manifests.get(file)?.map((path) => ({ commit, path })) ?? []);

  // Most of the words never named a dependency, which a few commits from the file's whole life show cheaply.
  const samples = new Map(
    files.map((file) => {
      const commits = unique((hunksOf(atHead(file)) ?? []).flatMap(({ commit }) => commit?.id ?? [])).reverse();
      return [
        file,
        placesOf(
          file,
          commits.filter((_, i) => i % Math.ceil(commits.length / MAX_COMMITS) === 0),
        ),
      ];
    }),
  );
  const sampled = dependenciesAt(history, [...samples.values()].flat());
  const known = new Map([...samples].map(([file, places]) => [file, unique(places.map(sampled))]));
  const candidates = undeclared.filter(({ file, mention, tool }) => {
    if (!known.get(file)?.some((tools) => tools?.has(tool))) return false;
    const wording = new Wording(file.document, mention);
    // "Radix" stands for a family of packages, and "Jest" may live on in "jest-cli".
    return (
      !wording.isAboutAbsence &&
      !wording.isDisclaimed &&
      ![...declarationsOf(workspace).keys()].some((other) => other.includes(tool))
    );
  });

  const origins = originsOf(history, candidates);
  const written = (each: Undeclared): (PathAt & { origin: Origin })[] =>
    (origins.get(each) ?? []).flatMap((origin) =>
      placesOf(each.file, [origin.commit.id]).map((place) => ({ ...place, origin })),
    );
  const dependenciesOf = dependenciesAt(history, candidates.flatMap(written));
  const isUsed = searchCode(workspace, '', candidates.map(useOf));
  const facts = candidates.flatMap((each) => {
    const place =
      isUsed(useOf(each)) === false ? written(each).find((one) => dependenciesOf(one)?.has(each.tool)) : undefined;
    return place
      ? { ...place, each, holdsIn: (text: string): boolean => dependenciesIn(place.path, text).has(each.tool) }
      : [];
  });
  const changes = breakingCommitsOf(history, facts);
  return facts.map((fact) => ({ ...fact.each, manifest: fact.path, origin: fact.origin, change: changes.get(fact) }));
}

/** A package that another brings along, or a tool that is installed otherwise, is still imported or run. */
function useOf({ file, mention }: Undeclared): Query {
  const name = file.document.text
    .slice(mention.start, mention.end)
    .toLowerCase()
    .replace(/^@|\.js$/g, '')
    .replace(' ', '-');
  const call = new RegExp(
    `(?:\\b(?:import|from|use|require|run|npx|uvx|bunx|exec|install|uses)\\b[\\s(:'"@\\w/-]{0,24}|": ")\\b${name.replace(/\W/g, '.')}\\b|^\\s*${name.replace(/\W/g, '.')} `,
  );
  return {
    key: `package ${name}`,
    words: unique([name, name.replaceAll('-', '_')]),
    accepts: ({ line }) => call.test(line),
  };
}
