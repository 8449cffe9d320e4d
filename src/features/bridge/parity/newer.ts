import { oncePerPair } from '../../../text/collections.js';
import { withLineEnd } from '../../../text/lines.js';
import { records, tryGit } from '../../../workspace/git.js';
import type { Workspace } from '../../../workspace/workspace.js';

const committedText = oncePerPair(({ root }: Workspace, path: string) =>
  tryGit(root, ['cat-file', 'blob', `HEAD:./${path}`]),
);

const lastTouched = oncePerPair(({ root }: Workspace, pair: string) => {
  const args = ['--literal-pathspecs', 'log', '-1', '-z', '--format=', '--name-only', '--no-renames', '--relative'];
  return records(tryGit(root, [...args, '--', ...pair.split('\0')]) ?? '');
});

/** The one of two files that was changed last, where git can tell. */
export function newerOf(workspace: Workspace, a: string, b: string): string | undefined {
  const edited = [a, b].filter((path) => {
    const [now, then] = [workspace.read(workspace.absolute(path))?.utf8, committedText(workspace, path)];
    return then === undefined || withLineEnd(now ?? '', '\n') !== withLineEnd(then, '\n');
  });
  const latest = edited.length > 0 ? edited : lastTouched(workspace, `${a}\0${b}`);
  return latest.length === 1 ? latest[0] : undefined;
}
