// Reads what `log` and `diffs` print.
import { type Commit, commitIn } from './history.js';

export const PATCH: string[] = ['--patch', '--unified=0', '--inter-hunk-context=0'];
export const RAW: string[] = ['--raw', '-z'];

/** One run of changed lines. */
export interface Hunk {
  /** Nothing for a change that is not committed. */
  commit: Commit | undefined;
  file: string;
  removed: string[];
  added: string[];
}

export function hunksIn(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  let [commit, file, hunk]: [Commit | undefined, string, Hunk | undefined] = [undefined, '', undefined];
  // Without its zero bytes, the ASCII of a file in UTF-16 can be read too.
  for (const line of patch.replaceAll('\0', '').split('\n')) {
    if (hunk && line[0] === '+') hunk.added.push(line.slice(1));
    else if (hunk && line[0] === '-') hunk.removed.push(line.slice(1));
    else if (line.startsWith('@@')) {
      hunk = { commit, file, removed: [], added: [] };
      hunks.push(hunk);
    } else if (line[0] !== '\\' && line[0] !== ' ') {
      hunk = undefined;
      commit = commitIn(line) ?? commit;
      file = /^(?:--- "?a|\+\+\+ "?b)\/(.*?)"?\t?$/.exec(line)?.[1]?.replace(/\\(?=["\\])/g, '') ?? file;
    }
  }
  return hunks;
}

/** A file that was changed, deleted or renamed. */
export interface Change {
  commit: Commit | undefined;
  from: string;
  /** The id of what it held before. */
  blob: string;
  /** Nothing when it was deleted. */
  to: string | undefined;
}

// Fields are a commit's line, or ":MODE MODE BLOB BLOB STATUS" and then one path, or two for a rename.
export function changesIn(raw: string): Change[] {
  const fields = raw.split('\0');
  const changes: Change[] = [];
  let commit: Commit | undefined;
  for (let i = 0; i < fields.length; i++) {
    const field = (fields[i] ?? '').trim();
    if (field[0] !== ':') commit = commitIn(field) ?? commit;
    else {
      const [, , blob = '', , status = ''] = field.split(' ');
      const from = fields[++i] ?? '';
      changes.push({ commit, from, blob, to: status[0] === 'R' ? fields[++i] : status === 'D' ? undefined : from });
    }
  }
  return changes;
}
