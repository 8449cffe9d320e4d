import type { Fields, Parsed } from '../../document/data.js';
import { fieldAt, isFields } from '../../document/data.js';
import { JSONC, parseJson } from '../../document/json.js';
import { parseToml } from '../../document/toml.js';
import { parseYaml } from '../../document/yaml.js';
import { oncePerPair, unique } from '../../text/collections.js';
import { Lines, type Position } from '../../text/lines.js';
import { childOf, parentOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

/** A larger manifest is taken to define anything. */
const MAX_MANIFEST_BYTES = 2 * 1024 * 1024;

export type FolderReader<T> = (workspace: Workspace, folder: string) => T;

/** The first answer in a folder or above it, which is how most tools find their manifest. */
export function nearest<T>(read: FolderReader<T | undefined>, workspace: Workspace, folder: string): T | undefined {
  return read(workspace, folder) ?? (folder === '' ? undefined : nearest(read, workspace, parentOf(folder)));
}

/** Every answer in a folder and above it, nearest first. */
export function allAbove<T>(read: FolderReader<T | undefined>, workspace: Workspace, folder: string): T[] {
  return upwardFrom(folder).flatMap((above) => read(workspace, above) ?? []);
}

/** The path of the first of these files that a folder holds. */
export function fileIn({ index }: Workspace, folder: string, names: readonly string[]): string | undefined {
  const children = index.childrenOf(folder);
  const name = names.find(
    (candidate) => (children.has(candidate) || candidate.includes('/')) && index.hasFile(childOf(folder, candidate)),
  );
  return name === undefined ? undefined : childOf(folder, name);
}

/** The folders that hold one of these files, shallowest first. */
export function foldersHolding({ index }: Workspace, names: readonly string[]): string[] {
  const depthOf = (path: string): number => path.split('/').length;
  const paths = names.flatMap((name) => index.named(name).map((path) => ({ path, depth: depthOf(path) })));
  return unique(paths.sort((a, b) => a.depth - b.depth).map(({ path }) => parentOf(path)));
}

/** Nothing for a file that is unreadable, too large or empty: such a file proves no name to be missing. */
export function textAt(workspace: Workspace, path: string): string | undefined {
  const file = workspace.read(workspace.absolute(path));
  return (file && file.bytes.length <= MAX_MANIFEST_BYTES && file.decoded.text) || undefined;
}

export function fieldsAt(
  workspace: Workspace,
  path: string,
  parse: (text: string) => Parsed<Fields>,
): Fields | undefined {
  const text = textAt(workspace, path);
  return text === undefined ? undefined : parse(text).value;
}

export interface ParseFailure extends Position {
  path: string;
  cause: string;
}

export const parseFailureOf: (workspace: Workspace, path: string) => ParseFailure | undefined = oncePerPair(
  (workspace, path) => {
    const parse = /\.jsonc?$/.test(path)
      ? parseJsonc
      : /\.ya?ml$/.test(path)
        ? parseYaml
        : path.endsWith('.toml') && parseToml;
    const text = parse && workspace.index.hasFile(path) ? textAt(workspace, path) : undefined;
    const parsed = parse && text !== undefined ? parse(text) : undefined;
    return parsed?.error === undefined
      ? undefined
      : { path, cause: parsed.error, ...new Lines(text ?? '').positionAt(parsed.offset) };
  },
);

export function parseJsonc(text: string): Parsed<Fields> {
  return parseJson(text, JSONC);
}

/** The entries of the table at a path of keys. */
export function entriesAt(value: unknown, ...keys: string[]): [string, unknown][] {
  const table = fieldAt(value, ...keys);
  return isFields(table) ? Object.entries(table) : [];
}

export function keysAt(value: unknown, ...keys: string[]): string[] {
  const table = fieldAt(value, ...keys);
  return isFields(table) ? Object.keys(table) : [];
}

export function stringAt(value: unknown, ...keys: string[]): string | undefined {
  const field = fieldAt(value, ...keys);
  return typeof field === 'string' ? field : undefined;
}
