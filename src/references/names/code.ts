// Searches the code of any language for words, with no parser: by lines, and without comments.
import { oncePer, oncePerPair } from '../../text/collections.js';
import { decodeText } from '../../text/encoding.js';
import type { Workspace } from '../../workspace/workspace.js';
import { fileTypeOf } from '../paths/file-types.js';

/** Past these, a name that has not been found yet is taken to be in the rest. */
const MAX_FILES = 30_000;
const MAX_BYTES = 150 * 1024 * 1024;
const MAX_LINE_LENGTH = 400;

const NO_CODE =
  /\.(?:mdx?|mdc|markdown|rst|adoc|txt|ipynb|jsonl|csv|tsv|log|lock|sum|map|po|patch|diff|svg|png|jpe?g|gif|webp|avif|ico|icns|pdf|mp[34]|wav|mov|webm|woff2?|[ot]tf|zip|gz|jar|wasm|bin|db|cast|min\.js)$|(?:^|\/)(?:[\w-]+-lock\.\w+|\.\w+rules|CHANGE(?:LOG|S)[^/]*|(?:docs?|cassettes)\/.*\.(?:html|json|ya?ml))$/i;
const COMMENT = /^\s*(?:\*(?:\s|$)|\/\*|<!--|--\s|;;|%\s|'''|""")|(?:^|\s)(?:\/\/|#(?:\s|#|$))/;
const DOCSTRING_OR_BLOCK = /^[ \t]*(?:r?"""[\s\S]*?"""|r?'''[\s\S]*?'''|\/\*[\s\S]*?\*\/)|"""[\s\S]*?"""/gm;

export function isCode(path: string): boolean {
  return !NO_CODE.test(path) || path.endsWith('CMakeLists.txt');
}

/** A line of code, which is cut short around the word where it is very long. */
export interface Hit {
  word: string;
  line: string;
  path: string;
  /** The file's whole text, and where the line starts in it. A line of a diff has none. */
  within?: { text: string; start: number };
}

export interface Query {
  /** The same for queries that ask the same. */
  key: string;
  words: readonly string[];
  accepts(hit: Hit): boolean;
}

/** Takes the queries that a file answers out of a search. */
export class Search {
  readonly #open = new Map<string, Set<Query>>();
  #pattern: RegExp | undefined;
  #wordsInPattern = 0;

  constructor(queries: Iterable<Query>) {
    for (const query of queries)
      for (const word of query.words) this.#open.set(word, (this.#open.get(word) ?? new Set()).add(query));
  }

  get isDone(): boolean {
    return this.#open.size === 0;
  }

  drop(query: Query): void {
    for (const word of query.words) {
      if (this.#open.get(word)?.delete(query) && this.#open.get(word)?.size === 0) this.#open.delete(word);
    }
  }

  /** The open queries that a file answers. */
  in(path: string, bytes: Buffer): Set<Query> {
    const answered = new Set<Query>();
    // The words are ASCII, so only UTF-16 needs decoding.
    const text = (bytes[0] ?? 0) >= 0xfe ? decodeText(bytes).text : bytes.toString('latin1');
    if (this.isDone || text.slice(0, 1000).includes('\0')) return answered;
    // A smaller pattern is faster, but takes time to compile.
    if (!this.#pattern || this.#open.size < this.#wordsInPattern * 0.7) {
      const words = [...this.#open.keys()].sort().reverse();
      this.#pattern = new RegExp(`\\b(?:${words.map((word) => word.replace(/\W/g, '\\$&')).join('|')})\\b`, 'g');
      this.#wordsInPattern = words.length;
    }
    let blocks: RegExpExecArray[] | undefined;
    for (const { 0: word, index } of text.matchAll(this.#pattern)) {
      for (const query of this.#open.get(word) ?? []) {
        if (answered.has(query)) continue;
        const from = Math.max(0, index - MAX_LINE_LENGTH);
        const start = from + text.slice(from, index).lastIndexOf('\n') + 1;
        const line = text.slice(start, index) + text.slice(index, index + MAX_LINE_LENGTH).split('\n', 1)[0];
        if (COMMENT.test(text.slice(start, index)) || !query.accepts({ word, line, path, within: { text, start } }))
          continue;
        blocks ??= fileTypeOf(path) === 'source' ? [...text.matchAll(DOCSTRING_OR_BLOCK)].filter(isRemark) : [];
        if (!blocks.some((block) => block.index <= index && index < block.index + block[0].length)) answered.add(query);
      }
    }
    return answered;
  }
}

// A string that opens after code is matched only so that its closing quotes open no docstring.
function isRemark({ 0: block, index, input }: RegExpExecArray): boolean {
  const isAtLineStart = index === 0 || input[index - 1] === '\n';
  return (
    isAtLineStart &&
    (block.trimStart().startsWith('/*') || !/[(,=]\s*$/.test(input.slice(Math.max(0, index - 4), index)))
  );
}

export function isComment(line: string, word: string): boolean {
  return COMMENT.test(line.slice(0, Math.max(0, line.indexOf(word))));
}

/** Source files first, because most names are found there, and the search ends when all are. */
const codeFilesIn = oncePerPair(({ index }: Workspace, top: string) => {
  const [folders, sources, others]: [string[], string[], string[]] = [[top], [], []];
  for (const folder of folders) {
    for (const path of index.entriesOf(folder)) {
      if (index.hasFolder(path)) folders.push(path);
      else if (isCode(path)) (fileTypeOf(path) === 'source' ? sources : others).push(path);
    }
  }
  return [...sources, ...others];
});

interface Batch {
  workspace: Workspace;
  folder: string;
  queries: Query[];
}

const answersOf = oncePer(({ workspace, folder, queries }: Batch) => {
  const search = new Search(queries);
  const answers = new Map<string, boolean | undefined>();
  let [files, bytes] = [0, 0];
  for (const path of codeFilesIn(workspace, folder)) {
    if (search.isDone || ++files > MAX_FILES || bytes > MAX_BYTES) return answers;
    const file = workspace.peek(workspace.absolute(path));
    bytes += file?.bytes.length ?? 0;
    for (const query of file ? search.in(path, file.bytes) : []) {
      answers.set(query.key, true);
      search.drop(query);
    }
  }
  for (const { key } of queries) answers.set(key, answers.has(key));
  return answers;
});

// Which queries went through the files together. That changes no answer, and lets a session ask only the new ones.
const batchesOf = oncePerPair<Workspace, string, Map<string, Batch>>(() => new Map());

/** Whether the code in a folder answers each query. Undefined where there is too much of it to tell. */
export function searchCode(
  workspace: Workspace,
  folder: string,
  queries: readonly Query[],
): (query: Query) => boolean | undefined {
  const batches = batchesOf(workspace, folder);
  const batch: Batch = { workspace, folder, queries: [] };
  for (const query of queries) {
    if (batches.has(query.key)) continue;
    batches.set(query.key, batch);
    batch.queries.push(query);
  }
  return ({ key }) => answersOf(batches.get(key) ?? batch).get(key);
}
