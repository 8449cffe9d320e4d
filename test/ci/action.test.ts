import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { CLI, runCli } from '../support/cli.js';
import { commitAll, git, repository, temporaryFolder, writeTree } from '../support/tree.js';

const action = parse(readFileSync('action.yml', 'utf8'));
const CONFIG = { 'agentbrief.json': '{"rules": {"stale-path": "error"}}', 'src/index.ts': '' };
const OLD_FAULT = '- The parser lives in `src/gone.ts`.\n';

/** A clone of a pull request's branch, on which AGENTS.md has gained a line. */
function pullRequest(added: string, ...cloneFlags: string[]) {
  const origin = repository({ ...CONFIG, 'AGENTS.md': OLD_FAULT });
  commitAll(origin);
  git(origin, 'checkout', '--quiet', '-b', 'feature');
  commitAll(writeTree(origin, { 'AGENTS.md': OLD_FAULT + added }));
  const clone = temporaryFolder();
  git(clone, 'clone', '--quiet', ...cloneFlags, pathToFileURL(origin).href, '.');
  return clone;
}

/** The comments of pull request 7, as far as the Action uses GitHub's API. */
async function mockGitHub(comments: { id: number; body: string }[], canWrite = true) {
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://127.0.0.1');
    const route = `${request.method} ${pathname.replace('/repos/acme/shop/issues/', '')}`;
    const { body } = JSON.parse((await text(request)) || '{}');
    const index = comments.findIndex(({ id }) => route.endsWith(` comments/${id}`));
    const [page, size] = [Number(searchParams.get('page')), Number(searchParams.get('per_page'))];
    if (request.headers.authorization !== 'Bearer dummy') response.statusCode = 401;
    else if (route === 'GET 7/comments') response.write(JSON.stringify(comments.slice((page - 1) * size, page * size)));
    else if (!canWrite) response.statusCode = 403;
    else if (route === 'POST 7/comments') comments.push({ id: 1000, body });
    else if (index >= 0 && request.method === 'PATCH') comments[index].body = body;
    else if (index >= 0 && request.method === 'DELETE') comments.splice(index, 1);
    else response.statusCode = 404;
    response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { GITHUB_API_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** Runs the steps of action.yml as a runner does. Of a step that uses another action, only the inputs are noted. */
async function runAction(
  workspace: string,
  inputs: Record<string, string>,
  env = {},
  { build = false, event = { pull_request: { number: 7 } }, usesFail = false } = {},
) {
  const temp = writeTree(temporaryFolder(), { 'event.json': JSON.stringify(event), summary: '' });
  const actionPath = build ? join(temp, 'action') : resolve('.');
  if (build) {
    const files = git('.', 'ls-files', '-co', '--exclude-standard').split('\n');
    for (const file of files) cpSync(file, join(actionPath, file));
  }
  const values = new Map([
    ['github.token', 'dummy'],
    ['github.action_path', actionPath],
  ]);
  const expand = (template: string) => template.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => values.get(name) ?? '');
  const expandAll = (fields = {}) => Object.fromEntries(Object.entries<string>(fields).map(([k, v]) => [k, expand(v)]));
  const holds = (condition: string) =>
    condition.split(' || ').some((part) => `'${values.get(part.split(' == ')[0])}'` === part.split(' == ')[1]);
  for (const name of Object.keys(action.inputs)) {
    values.set(`inputs.${name}`, inputs[name] ?? expand(action.inputs[name].default));
  }

  const result = { status: 0, log: '', used: [] as Record<string, string>[] };
  for (const step of action.runs.steps) {
    if (result.status !== 0 || (step.if && !holds(step.if)) || (step.id === 'build' && !build)) continue;
    if (step.uses) {
      result.used.push(expandAll(step.with));
      result.status = Number(usesFail);
      continue;
    }
    writeFileSync(join(temp, 'output'), '');
    const child = spawn('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
      cwd: expand(step['working-directory'] ?? workspace),
      env: {
        ...(step.id === 'build' ? process.env : { PATH: process.env.PATH }),
        RUNNER_TEMP: temp,
        GITHUB_ACTION_PATH: actionPath,
        GITHUB_BASE_REF: 'main',
        GITHUB_REPOSITORY: 'acme/shop',
        GITHUB_EVENT_PATH: join(temp, 'event.json'),
        GITHUB_OUTPUT: join(temp, 'output'),
        GITHUB_STEP_SUMMARY: join(temp, 'summary'),
        ...env,
        ...expandAll(step.env),
      },
    });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    Object.assign(result, { status, log: result.log + stdout + stderr });
    for (const [, name, value] of readFileSync(join(temp, 'output'), 'utf8').matchAll(/^(.+?)=(.*)$/gm)) {
      values.set(`steps.${step.id}.outputs.${name}`, value);
    }
  }
  return { ...result, summary: readFileSync(join(temp, 'summary'), 'utf8') };
}

describe('the Action', () => {
  test('annotates, uploads SARIF and writes the summary before it fails', async () => {
    const workspace = pullRequest('- Keep functions short.\n');
    const { status, log, used, summary } = await runAction(workspace, { sarif: 'true' });
    expect(status).toBe(1);
    expect(log).toContain('::error file=AGENTS.md,line=1,');
    expect(JSON.parse(readFileSync(used[0].sarif_file, 'utf8')).runs[0].results[0].ruleId).toBe('stale-path');
    expect(summary).toContain('`AGENTS.md`');
    expect(git(workspace, 'status', '--porcelain')).toBe('');
  });

  // It installs the dependencies afresh, which needs a registry and a minute.
  test.runIf(process.env.TEST_ACTION_BUILD)('builds from its own checkout', { timeout: 600_000 }, async () => {
    const { status, log } = await runAction(pullRequest(''), { 'only-new': 'true' }, {}, { build: true });
    expect(status, log).toBe(0);
  });

  test('with only-new, passes over old findings and fails on new ones', async () => {
    expect(await runAction(pullRequest(''), { 'only-new': 'true' })).toMatchObject({
      status: 0,
      summary: '',
      used: [],
    });
    const { status, log } = await runAction(pullRequest('- Also see `src/lost.ts`.\n'), { 'only-new': 'true' });
    expect(status).toBe(1);
    expect(log.match(/::error file=AGENTS.md,line=\d/g)).toEqual(['::error file=AGENTS.md,line=2']);
  });

  test('in a shallow clone, still checks, and names fetch-depth', async () => {
    const workspace = pullRequest('', '--depth=1');
    expect((await runAction(workspace, {})).log).toMatch(/::error file=.*::warning .*fetch-depth: 0/s);
    expect(await runAction(workspace, { 'only-new': 'true' })).toMatchObject({
      status: 2,
      log: expect.stringMatching(/^::error .*fetch-depth: 0/),
    });
  });

  test('lists every finding in the summary, and writes it and the comment although the upload fails', async () => {
    const lines = Array.from({ length: 12 }, (_, i) => `- Part ${i} lives in \`src/lost${i}.ts\`.\n`);
    const comments = [];
    const inputs = { sarif: 'true', comment: 'true' };
    const { status, summary } = await runAction(pullRequest(lines.join('')), inputs, await mockGitHub(comments), {
      usesFail: true,
    });
    expect([status, summary.match(/lost\d+\.ts does not exist/g).length, comments.length]).toEqual([1, 12, 1]);
  });

  test('after a force-push, compares with the default branch', async () => {
    const event = { before: 'a'.repeat(40), ref: 'refs/heads/feature', repository: { default_branch: 'main' } };
    const afterPush = (added: string) =>
      runAction(pullRequest(added), { 'only-new': 'true' }, { GITHUB_BASE_REF: '' }, { event });
    expect((await afterPush('- Be brief.\n')).status).toBe(0);
    expect((await afterPush('- Also see `src/lost.ts`.\n')).status).toBe(1);
  });

  test('fails on a change to a file under a --ci guard', async () => {
    const workspace = repository({ 'AGENTS.md': '# Rules\n', 'db/schema.sql': 'one\n' });
    runCli(workspace, ['guard', 'add', '--path', 'db/**', '--ci', '--agent', 'codex', '--write']);
    const base = commitAll(workspace);
    expect((await runAction(workspace, { base })).status).toBe(0);
    commitAll(writeTree(workspace, { 'db/schema.sql': 'two\n' }));
    expect(await runAction(workspace, { base })).toMatchObject({
      status: 1,
      summary: expect.stringContaining('db/schema.sql'),
    });
  });

  test('has a documented workflow with the permissions of a private repository', () => {
    const { permissions } = parse(/```yaml\r?\n(name:.*?)```/s.exec(readFileSync('docs/ci.md', 'utf8'))[1]);
    expect(permissions).toMatchObject({ actions: 'read', 'security-events': 'write' });
  });

  test('takes its inputs as data', async () => {
    const { status, log } = await runAction(pullRequest(''), { agents: '$(echo codex)' });
    expect([status, log]).toEqual([2, expect.stringContaining('unknown agent "$(echo codex)"')]);
  });

  test('makes one comment, edits it, and removes it when nothing is left', async () => {
    const others = Array.from({ length: 120 }, (_, id) => ({ id, body: 'Looks good.' }));
    const comments = [...others];
    const env = await mockGitHub(comments);
    const workspace = pullRequest('');
    const afterAdding = async (added: string) => {
      commitAll(writeTree(workspace, { 'AGENTS.md': OLD_FAULT + added }));
      await runAction(workspace, { comment: 'true', summary: 'false' }, env);
      return comments.slice(others.length).map(({ body }) => body);
    };
    const first = await afterAdding('- Keep functions short.\n');
    expect(first).toEqual([expect.stringContaining('`AGENTS.md`')]);
    const second = await afterAdding('- Keep functions short, and name them well.\n');
    expect(second).toHaveLength(1);
    expect(second).not.toEqual(first);
    await afterAdding('');
    expect(comments).toEqual(others);
  });

  test('only warns when its token cannot write', async () => {
    const env = await mockGitHub([], false);
    const { status, log } = await runAction(pullRequest('- Be brief.\n'), { comment: 'true', 'only-new': 'true' }, env);
    expect([status, log]).toEqual([0, expect.stringContaining('::warning title=agentbrief::cannot write the comment')]);
  });
});

test('the pre-commit hook checks the whole repository, whatever was staged', () => {
  const [hook] = parse(readFileSync('.pre-commit-hooks.yaml', 'utf8'));
  const [program, ...args] = hook.entry.split(' ');
  expect({ program, ...hook }).toMatchObject({ program: 'agentbrief', always_run: true, pass_filenames: false });
  expect(runCli(repository({ ...CONFIG, 'AGENTS.md': OLD_FAULT }), args).status).toBe(1);
});

test('the GitLab recipe saves the diff, and fails on a new error only', () => {
  const recipes = [...readFileSync('docs/ci.md', 'utf8').matchAll(/```yaml\r?\n(agentbrief:.*?)```/gs)];
  const { script, artifacts } = parse(recipes[0][1]).agentbrief;
  const lines = script.filter((line: string) => line.startsWith('agentbrief '));
  const statusOf = (cwd: string) => {
    const env = { PATH: process.env.PATH, CLI, CI_MERGE_REQUEST_DIFF_BASE_SHA: git(cwd, 'rev-parse', 'origin/main') };
    return spawnSync('bash', ['-ec', ['agentbrief() { node "$CLI" "$@"; }', ...lines].join('\n')], { cwd, env }).status;
  };
  const workspace = pullRequest('- Also see `src/lost.ts`.\n');
  expect([statusOf(pullRequest('')), statusOf(workspace)]).toEqual([0, 1]);
  expect(readFileSync(join(workspace, artifacts.paths[0]), 'utf8')).toContain('`AGENTS.md`');
});
