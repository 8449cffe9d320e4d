// Decides what the hook adds to a tool call. The hook's script and the agents' models both run this code.
import { JSONC, parseJson } from '../../document/json.js';
import { unique } from '../../text/collections.js';
import { globMatcher } from '../../workspace/glob.js';
import { childOf, foldersBetween, isInside, nameOf, parentOf, relativePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isMeantFor } from '../audience.js';
import type { DeliveryFormat, SettingsReader } from '../hook-format.js';
import type { AgentId } from '../ids.js';
import { importsOf } from './imports.js';
import { fitMessage, type Message, type Piece, type Sent } from './message.js';
import { type FoundRule, textFileAt } from './rules.js';

const MAX_IMPORT_DEPTH = 5;
// Instructions in these folders are other people's.
const FOREIGN_FOLDERS = new Set(['node_modules', '.git']);

export interface Recipient {
  agent: AgentId;
  format: DeliveryFormat;
  workspace: Workspace;
  startFolder: string;
  rulesIn(folder: string): readonly FoundRule[];
  sent: Sent;
  /** For an agent that loads a nested file once in a session, even if a compaction has dropped it since. */
  isFirstLoad?: ((key: string) => boolean) | undefined;
}

export interface Touch {
  /** The files that the call read or changed, absolute. */
  paths: readonly string[];
  /** Whether the tool is one with which the agent loads nested files by itself. */
  isLoading: boolean;
  resultBytes: number;
}

export class Sender {
  readonly #to: Recipient;
  readonly #names: string[][];
  readonly #isListed: (path: string) => boolean;
  /** The real paths of what the agent has from the start. */
  readonly #had: ReadonlySet<string>;
  /** What its start files import, where it expands no import. That is due with the first call. */
  readonly startImports: readonly Piece[];

  constructor(to: Recipient) {
    const { workspace, startFolder, format } = to;
    const chain = foldersBetween(workspace.root, startFolder);
    const readerIn =
      (folder: string): SettingsReader =>
      (path): ReturnType<SettingsReader> => {
        const file = textFileAt(workspace, childOf(folder, path));
        return file && parseJson(file.decoded.text, JSONC).value;
      };
    this.#to = to;
    this.#names = format.namesOf(readerIn(startFolder));
    const listed = chain.flatMap((folder) => format.listedBy?.(readerIn(folder)) ?? []);
    const matchers = listed.map((glob) => globMatcher(glob.replace(/^\.\//, '')));
    this.#isListed = (path): boolean =>
      matchers.some((matches) => chain.some((at) => isInside(path, at) && matches(relativePath(at, path))));
    const start = this.#withImports(chain.flatMap((folder) => this.#filesIn(folder)));
    this.#had = new Set(start.filter((piece) => this.#isOwnLoad(piece)).map(({ key }) => key));
    this.startImports = start.filter((piece) => this.isLacking(piece));
  }

  /** Whether the hook would ever send a file. */
  isLacking({ path, file }: { path: string; file: SourceFile }): boolean {
    return !this.#had.has(file.real) && isMeantFor(file, this.#to.agent) && !this.#isListed(path);
  }

  /** The folders whose instructions apply to a file, outermost first. */
  foldersOf(path: string): string[] {
    const folders = foldersBetween(this.#to.workspace.root, parentOf(path));
    const foreign = folders.findIndex((folder, i) => i > 0 && FOREIGN_FOLDERS.has(nameOf(folder)));
    return foreign < 0 ? folders : [];
  }

  send({ paths, isLoading, resultBytes }: Touch): Message {
    const { workspace, startFolder, format, sent, rulesIn, isFirstLoad } = this.#to;
    const touched = unique(paths.map((path) => workspace.resolve(path).real));
    const folders = unique(touched.flatMap((path) => this.foldersOf(path)));
    const due = folders.flatMap((folder) => {
      const nested = isInside(startFolder, folder) ? [] : this.#withImports(this.#filesIn(folder));
      if (isLoading && isInside(folder, startFolder)) {
        for (const piece of nested)
          if (this.#isOwnLoad(piece) && isFirstLoad?.(piece.key) !== false) sent.claim(piece.key);
      }
      const rules = rulesIn(folder)
        .filter((rule) => touched.some(rule.matches) && this.isLacking(rule))
        .map(({ path, file, body, key }): Piece => ({ path, file, reason: 'scoped-rule', text: body, key }));
      return [...nested, ...this.#withImports(rules)];
    });
    const seen = new Set<string>();
    const pieces = [...this.startImports, ...due].filter(
      (piece) =>
        // A call that names the instructions themselves has just shown them.
        this.isLacking(piece) && !touched.includes(piece.file.real) && !sent.has(piece.key) && isFirst(seen, piece.key),
    );
    const room = Math.min(format.maxBytes, (format.maxResultBytes ?? Number.POSITIVE_INFINITY) - resultBytes);
    return fitMessage(workspace, pieces, { room, maxBytes: format.maxBytes }, sent);
  }

  #isOwnLoad({ reason }: Piece): boolean {
    return reason !== 'import' || this.#to.format.expandsImports;
  }

  #filesIn(folder: string): Piece[] {
    const { workspace } = this.#to;
    return this.#names.flatMap((names) => {
      const path = names.map((name) => childOf(folder, name)).find((at) => workspace.isFile(at));
      const file = path && textFileAt(workspace, path);
      return path && file ? pieceOf(path, file, 'nested') : [];
    });
  }

  #withImports(tops: readonly Piece[]): Piece[] {
    const seen = new Set(tops.map(({ file }) => file.real));
    const expand = (piece: Piece, depth: number): Piece[] => [
      piece,
      ...(depth < MAX_IMPORT_DEPTH ? importsOf(this.#to.workspace, piece.file) : []).flatMap(({ path, file }) =>
        isFirst(seen, file.real) ? expand({ ...pieceOf(path, file, 'import'), via: piece.path }, depth + 1) : [],
      ),
    ];
    return tops.flatMap((top) => expand(top, 0)).filter(({ text }) => text !== '');
  }
}

function pieceOf(path: string, file: SourceFile, reason: Piece['reason']): Piece {
  return { path, file, reason, text: file.decoded.text.trim(), key: file.real };
}

function isFirst(seen: Set<string>, key: string): boolean {
  return !seen.has(key) && Boolean(seen.add(key));
}
