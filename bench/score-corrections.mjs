// Scores `check` on lines that maintainers later corrected, each in a checkout of the commit before the correction.
//
//   node bench/score-corrections.mjs CLONES CASES.json
//
// CLONES holds each repository with its history, as OWNER/NAME. A case is {repo, commit, file, line, kind}, and the
// kind "not-stale" marks a line that only looks stale. mine-corrections.mjs finds candidates. Run "npm run build" first.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { projectFile } from './timing.mjs';

const [clones, casesFile] = process.argv.slice(2);
if (!casesFile) {
  console.error('usage: node bench/score-corrections.mjs CLONES CASES.json');
  process.exit(2);
}
const cases = JSON.parse(readFileSync(casesFile, 'utf8'));
const distinct = (items, key) => [...new Set(items.map((item) => item[key]))];
const run = (cwd, program, ...args) =>
  spawnSync(program, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: { ...process.env, GIT_LFS_SKIP_SMUDGE: '1' },
  });

function staleFindingsAt(cwd, commit) {
  // A copy of a repository may lack its largest files, which git leaves out and then reports as a failure.
  if (run(cwd, 'git', 'checkout', '--quiet', '--force', '--detach', commit).status !== 0) {
    if (run(cwd, 'git', 'reset', '--quiet', commit).status !== 0) throw new Error(`cannot check out ${commit}`);
  }
  run(cwd, 'git', 'clean', '-fdxq');
  const { status, stdout, stderr } = run(
    cwd,
    process.execPath,
    projectFile('dist/cli.js'),
    'check',
    '--format',
    'json',
  );
  if (status > 1) throw new Error(stderr);
  return JSON.parse(stdout).findings.filter(
    ({ rule, severity }) => /^stale-|^broken-import$/.test(rule) && severity !== 'hint',
  );
}

for (const repo of distinct(cases, 'repo')) {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'agentbrief-corrections-')));
  const own = cases.filter((item) => item.repo === repo);
  try {
    const clone = run(cwd, 'git', 'clone', '--quiet', '--shared', '--no-checkout', resolve(clones, repo), '.');
    if (clone.status !== 0) throw new Error(clone.stderr);
    for (const commit of distinct(own, 'commit')) {
      const findings = staleFindingsAt(cwd, commit);
      for (const item of own.filter((each) => each.commit === commit)) {
        const real = relative(cwd, realpathSync(join(cwd, item.file))).replaceAll('\\', '/');
        item.isReported = findings.some(({ file, line }) => file === real && line === item.line);
        if (item.isReported !== (item.kind === 'not-stale')) continue;
        const place = `${repo}@${commit.slice(0, 7)} ${item.file}:${item.line}`;
        console.log(`${item.isReported ? 'false alarm' : `missed ${item.kind}`} ${place} ${item.reference ?? ''}`);
      }
    }
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

const tally = (items) => `${items.filter(({ isReported }) => isReported).length} of ${items.length}`;
for (const kind of distinct(cases, 'kind'))
  console.log(`${kind}: ${tally(cases.filter((item) => item.kind === kind))}`);
console.log(`stale lines reported: ${tally(cases.filter(({ kind }) => kind !== 'not-stale'))}`);
