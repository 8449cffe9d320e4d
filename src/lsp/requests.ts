import type { Connection, ServerCapabilities, TextEdit } from 'vscode-languageserver';
import { CodeActionKind, TextDocumentSyncKind } from 'vscode-languageserver';
import type { InstructionFile } from '../agents/instruction-files.js';
import { documentAt } from '../features/check/source-line.js';
import { checkProject } from '../features/check/verdict.js';
import type { Project } from '../rules/project.js';
import { groupBy } from '../text/collections.js';
import { actionsFor, FIX_ALL } from './actions.js';
import { completionsAt, TRIGGER_CHARACTERS } from './completion.js';
import { definitionsAt } from './definition.js';
import { hoverAt } from './hover.js';
import { lensTitleOf } from './lens.js';
import { editIn, offsetIn, rangeOf } from './positions.js';
import { editsForMoves } from './rename.js';
import type { Repositories } from './repositories.js';

const ANY_FILE = { filters: [{ scheme: 'file', pattern: { glob: '**/*' } }] };

export const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
  codeLensProvider: {},
  completionProvider: { triggerCharacters: TRIGGER_CHARACTERS },
  definitionProvider: true,
  hoverProvider: true,
  workspace: {
    workspaceFolders: { supported: true, changeNotifications: true },
    fileOperations: { willRename: ANY_FILE, didRename: ANY_FILE, didCreate: ANY_FILE, didDelete: ANY_FILE },
  },
};

interface Context {
  repositories: Repositories;
  /** The editor's own name for a file that it has open. */
  uriOf(path: string): string;
  /** Gives null in place of an error. */
  safely<T>(work: () => T | undefined): T | null;
}

export function answerRequests(connection: Connection, { repositories, uriOf, safely }: Context): void {
  const inFile = <T>(uri: string, answer: (project: Project, file: InstructionFile, path: string) => T): T | null =>
    safely(() => {
      const located = repositories.locate(uri);
      if (!located) return undefined;
      const { project } = located.session;
      const { real } = project.workspace.resolve(located.path);
      const file = project.files.find(({ source }) => source.real === real);
      return file && answer(project, file, located.path);
    });

  connection.onHover((params) =>
    inFile(params.textDocument.uri, (project, file, path) =>
      hoverAt(project, file, path, offsetIn(file.document, params.position)),
    ),
  );
  connection.onCompletion((params) =>
    inFile(params.textDocument.uri, ({ workspace }, file) =>
      completionsAt(workspace, file, offsetIn(file.document, params.position)),
    ),
  );
  connection.onDefinition((params) =>
    inFile(params.textDocument.uri, (project, file) =>
      definitionsAt(project, file, offsetIn(file.document, params.position)).map(({ path, line }) => ({
        uri: uriOf(project.workspace.absolute(path)),
        range: rangeOf({ line, column: 1, endLine: line, endColumn: 1 }),
      })),
    ),
  );
  connection.onCodeLens((params) =>
    inFile(params.textDocument.uri, (project, file) => [
      {
        range: rangeOf({ line: 1, column: 1, endLine: 1, endColumn: 1 }),
        command: { title: lensTitleOf(project, file), command: '' },
      },
    ]),
  );
  connection.onCodeAction((params) =>
    safely(() => {
      const located = repositories.locate(params.textDocument.uri);
      if (!located) return undefined;
      const { project } = located.session;
      const file = project.workspace.relative(project.workspace.resolve(located.path).real);
      const findings = checkProject(project).findings.filter((finding) => finding.file === file);
      const document = findings.length > 0 ? documentAt(project.workspace, file) : undefined;
      return document ? actionsFor(params, file, document, findings) : [];
    }),
  );
  connection.workspace.onWillRenameFiles(({ files }) =>
    safely(() => {
      const located = files.flatMap(({ oldUri, newUri }) => {
        const [from, to] = [repositories.locate(oldUri), repositories.locate(newUri)];
        return from && from.session === to?.session ? { session: from.session, from: from.path, to: to.path } : [];
      });
      const changes: Record<string, TextEdit[]> = {};
      for (const [{ project, workspace }, group] of groupBy(located, ({ session }) => session)) {
        const moves = group.map(({ from, to }) => ({ from: workspace.relative(from), to: workspace.relative(to) }));
        for (const file of project.files) {
          const edits = editsForMoves(project, file, moves).map((edit) => editIn(file.document, edit));
          if (edits.length > 0) changes[uriOf(file.source.real)] = edits;
        }
      }
      return Object.keys(changes).length > 0 ? { changes } : undefined;
    }),
  );
}
