import { oncePerPath } from '../../../agents/common/cache.js';
import { type Fields, fieldAt } from '../../../document/data.js';
import { parseToml } from '../../../document/toml.js';
import { oncePer } from '../../../text/collections.js';
import { childOf, isInside, parentOf } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { readArguments, wordSet } from '../arguments.js';
import {
  allAbove,
  entriesAt,
  type FolderReader,
  fieldsAt,
  fileIn,
  foldersHolding,
  keysAt,
  nearest,
  stringAt,
  textAt,
} from '../manifest-files.js';
import { isLiteralName } from '../names.js';
import { ANY_NAME, type Lookup, lookUpIn, type Reference, type Runner, type Tasks } from '../runner.js';

const BUILDING = wordSet('build b check c test t run r bench clippy doc d fmt fix nextest');
const VALUE_FLAGS = wordSet(`-p --package --bin --example --test --bench -F --features --manifest-path --target
  --profile --exclude -j --jobs -Z --config --color`);
const TARGET_KINDS = [
  { kind: 'bin', noun: 'binary', place: 'src/bin' },
  { kind: 'example', noun: 'example', place: 'examples' },
  { kind: 'test', noun: 'test target', place: 'tests' },
  { kind: 'bench', noun: 'benchmark', place: 'benches' },
];

export interface Crate {
  folder: string;
  manifest: string;
  /** None for the root of a workspace that is no package itself. */
  name: string | undefined;
  fields: Fields | undefined;
}

export const crateIn: FolderReader<Crate | undefined> = oncePerPath((workspace, folder) => {
  const manifest = fileIn(workspace, folder, ['Cargo.toml']);
  if (manifest === undefined) return undefined;
  const fields = fieldsAt(workspace, manifest, parseToml);
  return { folder, manifest, name: stringAt(fields, 'package', 'name'), fields };
});

const cratesOf = oncePer((workspace: Workspace): Crate[] =>
  foldersHolding(workspace, ['Cargo.toml']).flatMap((folder) => crateIn(workspace, folder) ?? []),
);

/** Cargo's own tasks are the aliases in its configuration. */
const aliasesIn = oncePerPath((workspace, folder): Tasks | undefined => {
  const manifest = fileIn(workspace, folder, ['.cargo/config.toml', '.cargo/config']);
  if (manifest === undefined) return undefined;
  const fields = fieldsAt(workspace, manifest, parseToml);
  return { manifest, names: new Set(keysAt(fields, 'alias')), patterns: fields ? [] : [ANY_NAME] };
});

export const CARGO: Runner = {
  programs: ['cargo'],
  manifests: ['Cargo.toml'],
  tasksIn: aliasesIn,
  referencesOf(_program, args): Reference[] {
    const { operands, valuesOf } = readArguments(args, VALUE_FLAGS);
    const [command = ''] = operands.filter((word) => !word.startsWith('+'));
    // Any other unknown command may be an installed plugin. This one is an alias by convention.
    if (command === 'xtask') return [{ noun: 'alias', name: command, lookUp: lookUpXtask }];
    if (!BUILDING.has(command)) return [];
    const packages = valuesOf('-p', '--package');
    const directory = valuesOf('--manifest-path').map(parentOf).at(-1) || undefined;
    const referencesTo = (noun: string, names: string[], namesOf: NamesOf, picked = packages): Reference[] =>
      names
        .filter(isLiteralName)
        .map((name) => ({ noun, name, directory, lookUp: crateLookup(name, picked, namesOf) }));
    const features = valuesOf('-F', '--features').flatMap((list) => list.split(/[\s,]+/));
    return [
      ...referencesTo(
        'package',
        packages.filter((name) => !name.includes('@')),
        packageNamesOf,
        [],
      ),
      ...TARGET_KINDS.flatMap(({ kind, noun, place }) =>
        referencesTo(noun, valuesOf(`--${kind}`), (workspace, crate) => targetsOf(workspace, crate, kind, place)),
      ),
      ...referencesTo(
        'feature',
        features.filter((name) => !name.includes('/')),
        featuresOf,
      ),
    ];
  },
};

/** Nothing when the crate's manifest does not tell. */
type NamesOf = (workspace: Workspace, crate: Crate) => string[] | undefined;

function crateLookup(name: string, picked: readonly string[], namesOf: NamesOf): Reference['lookUp'] {
  const lookUpBelow = oncePerPath((workspace, top): Lookup => {
    const crates = cratesOf(workspace).filter((crate) =>
      picked.length > 0 ? picked.includes(crate.name ?? '') : isInside(crate.folder, top),
    );
    const lists = crates.map((crate) => (crate.fields ? namesOf(workspace, crate) : undefined));
    const known = lists.flatMap((list) => list ?? []);
    if (known.includes(name)) return 'found';
    if (lists.every((list) => !list) || crates.some(({ fields }) => !fields)) return 'unknown';
    if (namesOf === packageNamesOf && mayBeForeign(workspace, top, crates, name)) return 'unknown';
    return { manifest: crates[0]?.manifest, known };
  });
  return (workspace, folder) => {
    const top = allAbove(crateIn, workspace, folder).at(-1);
    return top ? lookUpBelow(workspace, top.folder) : { known: [] };
  };
}

function packageNamesOf(_workspace: Workspace, { name }: Crate): string[] {
  return name === undefined ? [] : [name];
}

/** `-p` also takes a dependency, or a member that lies in a submodule. */
function mayBeForeign(workspace: Workspace, top: string, crates: readonly Crate[], name: string): boolean {
  const isLocked = textAt(workspace, childOf(top, 'Cargo.lock'))?.includes(`name = "${name}"`);
  const isSealed = [...workspace.index.sealedFolders].some((folder) => isInside(folder, top));
  return isLocked || isSealed || crates.some(({ fields }) => keysAt(fields, 'dependencies').includes(name));
}

/** Those that the manifest declares, and those that Cargo finds by their place. */
function targetsOf({ index }: Workspace, { folder, name, fields }: Crate, kind: string, place: string): string[] {
  const declared = [fieldAt(fields, kind)].flat().flatMap((target) => stringAt(target, 'name') ?? []);
  const parent = childOf(folder, place);
  const found = [...index.childrenOf(parent)]
    .filter((child) => child.endsWith('.rs') || index.has(`${parent}/${child}/main.rs`))
    .map((child) => child.replace(/\.rs$/, ''));
  const hasMain = kind === 'bin' && name !== undefined && index.has(childOf(folder, 'src/main.rs'));
  return [...declared, ...found, ...(hasMain ? [name] : [])];
}

function featuresOf(_workspace: Workspace, { fields }: Crate): string[] | undefined {
  if (fieldAt(fields, 'features') === undefined) return undefined;
  const tables = [fields, ...entriesAt(fields, 'target').map(([, table]) => table)];
  const dependencies = tables.flatMap((table) => entriesAt(table, 'dependencies'));
  const optional = dependencies.filter(([, spec]) => fieldAt(spec, 'optional') === true).map(([name]) => name);
  return [...keysAt(fields, 'features'), ...optional, 'default'];
}

function lookUpXtask(workspace: Workspace, folder: string): Lookup {
  if (cratesOf(workspace).some(({ name }) => name === 'cargo-xtask')) return 'unknown';
  const aliases = nearest(aliasesIn, workspace, folder);
  return aliases ? lookUpIn(aliases, 'xtask') : { manifest: nearest(crateIn, workspace, folder)?.manifest, known: [] };
}
