import { isDeepStrictEqual } from 'node:util';
import type { Connection, Diagnostic } from 'vscode-languageserver';
import { checkProject } from '../features/check/verdict.js';
import type { Session } from '../session/session.js';
import { groupBy } from '../text/collections.js';
import { AgentbriefError } from '../text/errors.js';
import { diagnosticOf, diagnosticOfError, fadedTextOf } from './diagnostics.js';

export interface OpenFile {
  uri: string;
  version: number;
  /** Absolute. It may be a link. */
  path: string;
}

/** Sends each file's diagnostics when they differ from those that the editor has. */
export class Publisher {
  readonly #connection: Connection;
  readonly #uriOf: (path: string) => string;
  readonly #sent = new Map<Session, Map<string, { version?: number; diagnostics: Diagnostic[] }>>();

  constructor(connection: Connection, uriOf: (path: string) => string) {
    this.#connection = connection;
    this.#uriOf = uriOf;
  }

  publish(session: Session, open: readonly OpenFile[]): void {
    const byPath = diagnosticsOf(session, open);
    const earlier = this.#sent.get(session);
    const now: NonNullable<typeof earlier> = new Map();
    for (const { uri, version, path } of open) {
      const own = byPath.get(path);
      const { real } = session.workspace.resolve(path);
      const diagnostics = real === path ? own : [...(own ?? []), ...(byPath.get(real) ?? [])];
      // An instruction file gets an answer to each edit, even an empty one.
      if (diagnostics) now.set(uri, { version, diagnostics });
    }
    const openPaths = new Set(open.map(({ path }) => path));
    for (const [path, diagnostics] of byPath) {
      if (!openPaths.has(path) && diagnostics.length > 0) now.set(this.#uriOf(path), { diagnostics });
    }
    this.#sent.set(session, now);
    for (const [uri, state] of now) if (!isDeepStrictEqual(state, earlier?.get(uri))) this.#send(uri, state);
    for (const uri of earlier?.keys() ?? []) if (!now.has(uri)) this.#send(uri, { diagnostics: [] });
  }

  clear(session: Session): void {
    for (const uri of this.#sent.get(session)?.keys() ?? []) this.#send(uri, { diagnostics: [] });
    this.#sent.delete(session);
  }

  #send(uri: string, state: { version?: number; diagnostics: Diagnostic[] }): void {
    // It fails only when the editor has gone, which ends the server anyway.
    this.#connection.sendDiagnostics({ uri, ...state }).catch(() => {});
  }
}

/** By absolute path. */
function diagnosticsOf(session: Session, open: readonly OpenFile[]): Map<string, Diagnostic[]> {
  try {
    return session.ask((project) => {
      const { workspace } = project;
      const byFile = groupBy(checkProject(project).findings, ({ file }) => file);
      const byPath = new Map(
        [...byFile].map(([file, findings]) => [workspace.absolute(file), findings.map(diagnosticOf)]),
      );
      const reals = new Set(open.map(({ path }) => workspace.resolve(path).real));
      for (const file of project.files.filter(({ source }) => reals.has(source.real))) {
        byPath.set(file.source.real, [...(byPath.get(file.source.real) ?? []), ...fadedTextOf(project, file)]);
      }
      return byPath;
    });
  } catch (error) {
    if (!(error instanceof AgentbriefError)) throw error;
    const { file, diagnostic } = diagnosticOfError(error);
    return new Map([[`${session.root}/${file}`, [diagnostic]]]);
  }
}
