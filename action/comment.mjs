// One comment on the pull request: made with the first change, edited after each push, removed when nothing is left.
import { readFileSync } from 'node:fs';
import { event, warn } from './runner.mjs';

const MARKER = '<!-- agentbrief diff -->';
const PAGE_SIZE = 100;

const { DIFF_FILE, GITHUB_API_URL, GITHUB_REPOSITORY, INPUT_TOKEN } = process.env;

async function request(method, path, body) {
  const response = await fetch(`${GITHUB_API_URL}/repos/${GITHUB_REPOSITORY}/issues/${path}`, {
    method,
    headers: {
      authorization: `Bearer ${INPUT_TOKEN}`,
      accept: 'application/vnd.github+json',
      'content-type': 'application/json',
    },
    body: body && JSON.stringify({ body }),
  });
  if (!response.ok) throw new Error(`GitHub answered ${response.status}`);
  return response;
}

async function findComment(pullRequest) {
  for (let page = 1; ; page++) {
    const response = await request('GET', `${pullRequest}/comments?per_page=${PAGE_SIZE}&page=${page}`);
    const comments = await response.json();
    const ours = comments.find(({ body }) => body?.startsWith(MARKER));
    if (ours || comments.length < PAGE_SIZE) return ours;
  }
}

async function keepUpToDate(pullRequest, markdown) {
  const comment = await findComment(pullRequest);
  const body = `${MARKER}\n${markdown}`;
  if (!comment) {
    if (markdown) await request('POST', `${pullRequest}/comments`, body);
  } else if (!markdown) await request('DELETE', `comments/${comment.id}`);
  else if (comment.body !== body) await request('PATCH', `comments/${comment.id}`, body);
}

if (event.pull_request && DIFF_FILE) {
  // A pull request from a fork gets a token that cannot write, which is no fault of the change.
  await keepUpToDate(event.pull_request.number, readFileSync(DIFF_FILE, 'utf8').trim()).catch(({ message }) =>
    warn(`cannot write the comment: ${message}; the job needs "pull-requests: write", which forks do not get`),
  );
}
