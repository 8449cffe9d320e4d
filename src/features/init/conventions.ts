// Habits that a config enforces, or that nearly all recent commits keep.
import { textAt } from '../../references/commands/manifest-files.js';
import { groupBy } from '../../text/collections.js';
import { records, tryGit } from '../../workspace/git.js';
import type { Workspace } from '../../workspace/workspace.js';

const RECENT_COMMITS = 200;
const MIN_COMMITS = 20;
const NEARLY_ALL = 0.8;
const CONVENTIONAL = /^(feat|fix|docs|chore|refactor|ref|test|ci|build|perf|style|revert)(\([^)]+\))?!?: /;

export function conventionsOf(workspace: Workspace): string[] {
  const { index } = workspace;
  const messages = messagesOf(workspace);
  const nearlyAll = (pattern: RegExp): boolean =>
    messages.length >= MIN_COMMITS &&
    messages.filter((message) => pattern.test(message)).length >= NEARLY_ALL * messages.length;
  const hasCommitlint = [...index.childrenOf('')].some((name) => /^(?:commitlint\.config|\.commitlintrc)/.test(name));
  const ignoresIndent =
    !/^\[\*\][^[]*indent_style *= *tab/m.test(textAt(workspace, '.editorconfig') ?? '') || index.has('go.mod');
  const template = index.entriesOf('.github').find((path) => /\/pull_request_template\.md$/i.test(path));
  return [
    (hasCommitlint || nearlyAll(CONVENTIONAL)) &&
      `Write commit subjects as Conventional Commits${exampleOf(messages)}.`,
    nearlyAll(/^Signed-off-by: /m) && 'Sign off each commit, with `git commit -s`.',
    index.has('.changeset/config.json') && 'A change to a published package needs a changeset in `.changeset/`.',
    !ignoresIndent && 'Indent with tabs, except where `.editorconfig` says otherwise.',
    template !== undefined && `Fill in \`${template}\` for a pull request.`,
  ].filter((line) => line !== false);
}

/** Whether files have often been added to a folder, and hardly ever changed. */
export function isAppendOnly({ root }: Workspace, folder: string): boolean {
  const log = [
    'log',
    `--max-count=${RECENT_COMMITS}`,
    '--format=',
    '--name-status',
    '--no-renames',
    '--',
    `:(literal)${folder}`,
  ];
  const kinds = groupBy((tryGit(root, log) ?? '').split('\n'), (line) => line[0]);
  const [added, changed] = [kinds.get('A')?.length ?? 0, kinds.get('M')?.length ?? 0];
  return added >= 5 && changed <= added / 5;
}

/** Of people, newest first. */
function messagesOf({ root }: Workspace): string[] {
  const log =
    tryGit(root, [
      'log',
      '-z',
      '--no-merges',
      '--no-show-signature',
      `--max-count=${RECENT_COMMITS}`,
      '--format=%an%n%B',
    ]) ?? '';
  return records(log).flatMap((record) => (/^.*\bbot\b/i.test(record) ? [] : record.slice(record.indexOf('\n') + 1)));
}

function exampleOf(messages: readonly string[]): string {
  const matches = messages.map((message) => CONVENTIONAL.exec(message)).filter((match) => match !== null);
  const hasScopes = matches.filter(([, , scope]) => scope).length > matches.length / 2;
  return `: \`${hasScopes ? 'type(scope)' : 'type'}: summary\``;
}
