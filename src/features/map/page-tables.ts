import type { Load, Skip, Trace } from '../../agents/model.js';
import { oncePer, remembered, unique } from '../../text/collections.js';
import { stripBom } from '../../text/encoding.js';
import { parentOf, relativePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { Concealer } from './conceal.js';
import { isLoss, missesOf } from './misses.js';
import type { Miss, PageData, Part, Source, View } from './page-data.js';
import type { MapSurvey } from './survey.js';
import { Table } from './table.js';

/** Turns traces into the page's tables. Each method stores its value once, concealed, and gives the index. */
export class PageTables {
  readonly conceal: Concealer;
  readonly #survey: MapSurvey;
  readonly #folderIndexes: ReadonlyMap<string, number>;
  readonly #texts = new Table<string, string>();
  readonly #sources = new Table<SourceFile, Source>();
  readonly #parts = new Table<string, Part>();
  readonly #misses = new Table<string, Miss>();
  readonly #views = new Table<string, View>();
  readonly #lists = new Table<string, number[]>();
  /** Numbers the texts as they arrive, to keep the keys of parts short. */
  readonly #loadedTexts = new Table<string, undefined>();
  readonly #readViewsOf = oncePer((_session: Trace) => new Map<string, number>());

  constructor(survey: MapSurvey) {
    this.conceal = new Concealer(survey.workspace.root);
    this.#survey = survey;
    this.#folderIndexes = new Map(survey.folders.map((folder, i) => [folder, i]));
  }

  get values(): Pick<PageData, 'texts' | 'sources' | 'parts' | 'misses' | 'views' | 'lists'> {
    return {
      texts: this.#texts.values,
      sources: this.#sources.values,
      parts: this.#parts.values,
      misses: this.#misses.values,
      views: this.#views.values,
      lists: this.#lists.values,
    };
  }

  /** Of the nearest folder that the map shows. */
  folder(path: string): number {
    return this.#folderIndexes.get(this.#survey.nearest(path)) ?? 0;
  }

  name(name: string): number {
    return this.#text(this.conceal.words(name));
  }

  list(indexes: number[]): number {
    return this.#lists.indexOf(indexes.join(), () => indexes);
  }

  source(file: SourceFile): number {
    return this.#sources.indexOf(file, () => ({
      path: this.#path(file.real),
      folder: this.folder(parentOf(file.real)),
      bytes: file.bytes.length,
      text: this.#text(this.conceal.file(file)),
    }));
  }

  startView(session: Trace): number {
    return this.#view(session, session.start, session.startFolder);
  }

  /** What the session's read, of a file in this folder, brings and leaves out. */
  readView(session: Trace, folder: string): number {
    return remembered(this.#readViewsOf(session), folder, () => this.#view(session, session.onTouch, folder));
  }

  #view(session: Trace, loads: readonly Load[], folder: string): number {
    const view: View = [
      this.list(loads.map((load) => this.#part(load))),
      this.list(missesOf(this.#survey, session, folder).map((skip) => this.#miss(session, skip))),
      this.list(unique(session.onRequest.map(({ file }) => this.source(file)))),
    ];
    return this.#views.indexOf(view.join(), () => view);
  }

  #text(concealed: string): number {
    return this.#texts.indexOf(concealed, () => concealed);
  }

  #path(path: string): string {
    return this.conceal.words(relativePath(this.#survey.workspace.root, path));
  }

  #part(load: Load): number {
    const { path, file, reason, via, isContinuation, truncated, uncertain } = load;
    const textKey = this.#loadedTexts.indexOf(load.text, () => undefined);
    const key = [textKey, path, reason, via, isContinuation, truncated?.message, uncertain].join('\0');
    return this.#parts.indexOf(key, () => {
      // A cut inside a character leaves a replacement character, which the file does not have.
      const text = stripBom(this.conceal.load(load)).replace(/\ufffd+$/, truncated ? '' : '$&');
      const start = this.conceal.file(file).indexOf(text);
      return {
        source: this.source(file),
        link: path === file.real ? undefined : this.#path(path),
        reason,
        via: via && this.#path(via),
        text: start < 0 ? this.#text(text) : [start, start + text.length],
        tokens: this.#survey.tokensOf(load.text),
        continued: isContinuation,
        cut: truncated && { line: truncated.line, message: truncated.message, help: truncated.help },
        uncertain,
      };
    });
  }

  #miss(session: Trace, skip: Skip): number {
    const { workspace } = this.#survey;
    const { path, reason, message, help } = skip;
    return this.#misses.indexOf([session.agent, path, message].join('\0'), () => {
      const file = workspace.isFile(path) && skip !== session.halt ? workspace.read(path) : undefined;
      return {
        path: this.#path(path),
        source: file && this.source(file),
        message: this.conceal.words(message),
        help: help && this.conceal.words(help),
        isCopy: reason === 'duplicate' || undefined,
        weight: isLoss(this.#survey, session, skip) ? 'loss' : reason === 'no-match' ? 'waiting' : 'routine',
      };
    });
  }
}
