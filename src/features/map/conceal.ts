// A page gets passed around, so it holds no secret and does not say where the repository lies.
import { maskedTextOf } from '../../agents/masked-text.js';
import type { Load } from '../../agents/model.js';
import { remembered } from '../../text/collections.js';
import { maskSecrets } from '../../text/secrets.js';
import { formatNumber } from '../../text/words.js';
import { spellingsOf, upwardFrom } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';

const MAX_CHARACTERS = 500_000;
/** Read past the limit, so that a secret which crosses it is still recognised. */
const MARGIN = 10_000;

export class Concealer {
  readonly #places: [RegExp, string][];
  readonly #concealed = new Map<string, string>();

  constructor(root: string) {
    // A folder such as /tmp or /home gives nothing away, and users' own texts name those.
    const folders = upwardFrom(root).filter((folder, i) => (i === 0 ? folder !== '/' : folder.split('/').length > 2));
    this.#places = folders.map((folder, i) => [wholePath(folder), `[repository]${'/..'.repeat(i)}`]);
  }

  words(text: string): string {
    return remembered(this.#concealed, text, () =>
      this.#places.reduce((result, [place, standIn]) => result.replace(place, standIn), maskSecrets(text)),
    );
  }

  /** As its author meant it, which is what findings count lines in. */
  file({ decoded }: SourceFile): string {
    return this.#shown(decoded.text);
  }

  load(load: Load): string {
    return this.#shown(load.text.length > MAX_CHARACTERS || load.text.includes('\0') ? load.text : maskedTextOf(load));
  }

  #shown(text: string): string {
    // UTF-16 read as UTF-8 would spell a secret out between NULs, where no pattern finds it.
    if (text.includes('\0')) return '[not shown: this is binary data, or UTF-16 read as UTF-8]';
    if (text.length <= MAX_CHARACTERS) return this.words(text);
    const head = this.words(text.slice(0, MAX_CHARACTERS + MARGIN)).slice(0, -MARGIN);
    return `${head}\n[not shown: all after the first ${formatNumber(MAX_CHARACTERS)} characters]`;
  }
}

function wholePath(folder: string): RegExp {
  const spelling = spellingsOf(folder);
  return new RegExp(`${spelling}(?<![\\w.~-]${spelling})(?![\\w-]|\\.\\w)`, 'g');
}
