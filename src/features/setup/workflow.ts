import type { Draft } from '../../edit/draft.js';
import { writeWholeFile } from '../../edit/hooks/install.js';
import { stringAt } from '../../references/commands/manifest-files.js';
import { packageIn } from '../../references/commands/runners/node-packages.js';
import { AgentbriefError } from '../../text/errors.js';
import { withLineEnd } from '../../text/lines.js';

export const WORKFLOW = '.github/workflows/agentbrief.yml';
const HEADER = '# Written by "agentbrief setup --ci github".';
/** Nothing in it needs quoting in YAML or a shell, and it has no place for a password. */
const GIT_URL =
  /^(?:git\+https:\/\/|git\+ssh:\/\/(?:\w+@)?|git\+file:\/\/|git:\/\/|(?:github|gitlab|bitbucket):)[\w./:~%+-]+(?:#[\w./:^~-]+)?$/;

/** Where the repository's package.json gets agentbrief from, if that is a git URL. */
export function recordedUrlOf(draft: Draft): string | undefined {
  const fields = packageIn(draft.workspace, '')?.fields;
  const recorded = ['devDependencies', 'dependencies'].map((key) => stringAt(fields, key, 'agentbrief')).find(Boolean);
  // npm takes "owner/name" for a repository on GitHub.
  const url = recorded?.replace(/^(?=[\w-]+\/[\w.-]+(?:#|$))/, 'github:');
  return url !== undefined && !urlProblemOf(url) ? url : undefined;
}

export function urlProblemOf(url: string): string | undefined {
  if (GIT_URL.test(asGitUrl(url))) return undefined;
  return 'must be a git URL that starts with https://, git+ssh:// or github:, without a password or token';
}

/** A workflow that is there stays as it is, unless it is untouched and `url` names another source. */
export function addWorkflow(draft: Draft, url: string | undefined): void {
  const existing = draft.readText(WORKFLOW);
  if (existing !== undefined && (url === undefined || !isUntouched(existing))) return;
  const typed = url ?? recordedUrlOf(draft);
  if (typed === undefined) {
    throw new AgentbriefError(
      'the workflow installs agentbrief from git, and package.json records no such URL; give it with --url',
    );
  }
  const problem = urlProblemOf(typed);
  if (problem) throw new AgentbriefError(`--url ${problem}`);
  writeWholeFile(draft, WORKFLOW, workflowText(asGitUrl(typed)));
}

/** Gives the file if somebody has changed it, and it therefore stays. */
export function removeWorkflow(draft: Draft): string[] {
  const text = draft.readText(WORKFLOW);
  if (text !== undefined && !isUntouched(text)) return [WORKFLOW];
  if (text !== undefined) draft.set(WORKFLOW, { kind: 'absent' });
  return [];
}

function asGitUrl(url: string): string {
  return url.replace(/^(?=(?:https|ssh|file):)/, 'git+').replace(/^(\w+@[\w.-]+):/, 'git+ssh://$1/');
}

function isUntouched(text: string): boolean {
  return withLineEnd(text, '\n') === workflowText(/--install-links (\S+)/.exec(text)?.[1] ?? '');
}

function workflowText(url: string): string {
  return `${HEADER}
name: Instructions
on: pull_request
permissions:
  contents: read
jobs:
  agentbrief:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - run: npm install --global --install-links ${url}
      - run: agentbrief check --strict --since "origin/$GITHUB_BASE_REF" --format github
`;
}
