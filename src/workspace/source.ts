import { type DecodedText, decodeText } from '../text/encoding.js';

/** Larger files are not read at all. */
export const MAX_FILE_BYTES: number = 64 * 1024 * 1024;

export type EntryKind = 'file' | 'folder' | 'link' | 'special';

/** Where a workspace gets its files. Paths are absolute, and the workspace has resolved the links above them. */
export interface Source {
  kindOf(path: string): EntryKind | undefined;
  /** Where that is cheaper than `kindOf`: true only if something is there, though false proves nothing. */
  surelyHas?(path: string): boolean;
  linkTarget(path: string): string;
  /** Throws when the file cannot be read. */
  read(path: string): SourceFile;
  /** The names in a folder, in the order that the source keeps them. */
  list(folder: string): readonly string[];
}

function isPlainUtf8(decoded: DecodedText | undefined): decoded is DecodedText {
  return decoded?.encoding === 'utf-8' && !decoded.hasBom;
}

/** One real file. There is one object for each, so whatever is parsed from it can be cached against it. */
export class SourceFile {
  readonly real: string;
  readonly bytes: Buffer;
  #utf8?: string;
  #decoded?: DecodedText;

  constructor(real: string, bytes: Buffer) {
    this.real = real;
    this.bytes = bytes;
  }

  /** As agents read it: taken for UTF-8 whatever it is, with its byte order mark. */
  get utf8(): string {
    // Usually both are one string, which is then decoded and kept once.
    this.#utf8 ??= isPlainUtf8(this.#decoded) ? this.#decoded.text : this.bytes.toString('utf8');
    return this.#utf8;
  }

  /** As its author meant it. */
  get decoded(): DecodedText {
    this.#decoded ??= decodeText(this.bytes);
    return this.#decoded;
  }
}
