import { createConnection, TextDocuments } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { AgentId } from '../agents/ids.js';
import type { Session } from '../session/session.js';
import { stripBom } from '../text/encoding.js';
import { causeOf } from '../text/errors.js';
import { maskSecrets } from '../text/secrets.js';
import { VERSION } from '../text/version.js';
import { Publisher } from './publisher.js';
import { type Located, Repositories } from './repositories.js';
import { answerRequests, CAPABILITIES } from './requests.js';

/** Lets the keystrokes that queued up during a check arrive before the next one. */
const PAUSE_MS = 5;

/** Serves an editor on stdin and stdout until it leaves. */
export function serve(agents: readonly AgentId[] | undefined): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const open = new Map<string, Located>();
  const due = new Set<Session>();
  let timer: NodeJS.Timeout | undefined;

  const log = (error: unknown): void => connection.console.error(maskSecrets(causeOf(error)));
  const safely = <T>(work: () => T | undefined): T | null => {
    try {
      return work() ?? null;
    } catch (error) {
      log(error);
      return null;
    }
  };
  const openIn = (session: Session): { uri: string; version: number; path: string }[] =>
    [...open]
      .filter(([, located]) => located.session === session)
      .map(([uri, { path }]) => ({ uri, path, version: documents.get(uri)?.version ?? 0 }));
  const check = (session: Session): void => {
    due.add(session);
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const each of due) if (due.delete(each)) safely(() => publisher.publish(each, openIn(each)));
    }, PAUSE_MS);
  };
  const repositories = new Repositories(agents, check);
  const publisher = new Publisher(connection, (path) => repositories.uriOf(path));
  const changedOnDisk = (uris: readonly string[]): void => {
    for (const { session, path } of uris.flatMap((uri) => safely(() => repositories.locate(uri)) ?? [])) {
      safely(() => session.changedOnDisk([path]));
      check(session);
    }
  };
  const setText = (uri: string, text: string | undefined): void => {
    const located = open.get(uri) ?? repositories.locate(uri);
    if (!located) return;
    if (text === undefined) open.delete(uri);
    else open.set(uri, located);
    check(located.session);
    located.session.edit(located.path, text === undefined ? undefined : stripBom(text));
  };

  connection.onInitialize(({ workspaceFolders, rootUri, capabilities }) => {
    connection.onInitialized(() => {
      for (const uri of workspaceFolders?.map((folder) => folder.uri) ?? (rootUri ? [rootUri] : [])) {
        safely(() => repositories.addFolder(uri));
      }
      if (!capabilities?.workspace?.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        for (const { uri } of added) safely(() => repositories.addFolder(uri));
        for (const session of removed.flatMap(({ uri }) => repositories.removeFolder(uri))) {
          for (const { uri } of openIn(session)) open.delete(uri);
          due.delete(session);
          publisher.clear(session);
        }
      });
    });
    return { capabilities: CAPABILITIES, serverInfo: { name: 'agentbrief', version: VERSION } };
  });
  documents.onDidChangeContent(({ document }) => safely(() => setText(document.uri, document.getText())));
  documents.onDidClose(({ document }) => safely(() => setText(document.uri, undefined)));
  // The editor often knows of a change before the watcher does.
  documents.onDidSave(({ document }) => changedOnDisk([document.uri]));
  connection.onDidChangeWatchedFiles(({ changes }) => changedOnDisk(changes.map(({ uri }) => uri)));
  connection.workspace.onDidCreateFiles(({ files }) => changedOnDisk(files.map(({ uri }) => uri)));
  connection.workspace.onDidDeleteFiles(({ files }) => changedOnDisk(files.map(({ uri }) => uri)));
  connection.workspace.onDidRenameFiles(({ files }) =>
    changedOnDisk(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri])),
  );
  const uriOf = (path: string): string =>
    [...open].find(([, located]) => located.path === path)?.[0] ?? repositories.uriOf(path);
  answerRequests(connection, { repositories, uriOf, safely });

  process.on('uncaughtException', log);
  documents.listen(connection);
  connection.listen();
}
