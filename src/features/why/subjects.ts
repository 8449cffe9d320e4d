import { AgentbriefError } from '../../text/errors.js';
import { Lines } from '../../text/lines.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import { fileToRead } from '../context/launch.js';
import { patternFor } from './matching.js';

/** What `why` is asked about: a file, or one of its lines. */
export interface Subject {
  path: string;
  file: SourceFile;
  line?: number;
}

/** Reads "FILE" or "FILE:LINE"; undefined when the query is no path, and so is some words. */
export function fileSubject(
  workspace: Workspace,
  query: string,
  pathOf: (typed: string) => string,
): Subject | undefined {
  const [, name = query, digits] = /^(.+?):(\d+)(?::\d+)?$/.exec(query) ?? [];
  // Findings name files from the root, so that spelling works from any folder too.
  const path = [pathOf(name), workspace.absolute(name)].find(
    (candidate) => workspace.resolve(candidate).kind !== 'missing',
  );
  if (path === undefined || (workspace.isFolder(path) && !name.includes('/'))) return undefined;
  const file = workspace.read(fileToRead(workspace, path));
  if (!file)
    throw new AgentbriefError(`cannot read ${name}: ${workspace.unreadable.get(workspace.resolve(path).real)}`);
  if (digits === undefined) return { path, file };
  const { count } = new Lines(file.decoded.text);
  const line = Number(digits);
  if (line < 1 || line > count) throw new AgentbriefError(`${name} has no line ${digits}; its last is ${count}`);
  return { path, file, line };
}

/** The lines where these words begin, in any letter case, across line breaks and Markdown's marks. */
export function wordSubjects(workspace: Workspace, words: string, paths: readonly string[]): Subject[] {
  const pattern = patternFor(words);
  if (!pattern) return [];
  const files = new Set(paths.flatMap((path) => workspace.read(path) ?? []));
  return [...files].flatMap((file) => {
    const text = file.decoded.text.normalize('NFC');
    const offsets = [...text.matchAll(pattern)].map(({ index }) => index);
    const lines = offsets.length > 0 ? new Lines(text) : undefined;
    return [...new Set(offsets.map((offset) => lines?.positionAt(offset).line))].map((line) => ({
      path: file.real,
      file,
      line,
    }));
  });
}
