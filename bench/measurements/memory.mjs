// `resume` with 5,000 notes in the largest monorepo: from the journal alone, and from a checkpoint that has drifted.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monorepo } from '../fixtures.mjs';
import { cliIn, compare, floorIn, projectFile, ratio } from '../timing.mjs';

const NOTES = 5000;

export default function* measure() {
  const cwd = mkdtempSync(join(tmpdir(), 'agentbrief-bench-memory-'));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0', ...args], {
      cwd,
    });
  const agentbrief = (...args) =>
    execFileSync(process.execPath, [projectFile('dist/cli.js'), ...args], { cwd, stdio: 'pipe' });
  const timed = (name, expected) => {
    const { resume, floor } = compare({ resume: cliIn(cwd, 'resume'), floor: floorIn(cwd) });
    if (!expected.test(resume.stdout)) throw new Error(`resume gave a wrong answer:\n${resume.stdout}`);
    return ratio(`resume with 5,000 notes, ${name}, against scripts/floor.mjs`, resume, floor, 3);
  };
  try {
    git('clone', '--quiet', monorepo(1000).folder, '.');
    writeFileSync(join(cwd, 'SESSION_NOTES.md'), Array.from({ length: NOTES - 1 }, (_, i) => entry(i)).join(''));
    agentbrief('note', 'The latest', '--result', 'Done.', '--check', 'node -e 0', '--next', 'From the note.');
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Add notes');
    yield timed('no checkpoint', /intact.*From the note/s);

    agentbrief('checkpoint', 'task', '--goal', 'Ship.', '--check', 'node -e 0', '--next', 'From the checkpoint.');
    appendFileSync(join(cwd, 'AGENTS.md'), '- A new rule.\n');
    git('commit', '--quiet', '--all', '--message', 'Add a rule');
    yield timed('a checkpoint with drift', /1 new commit.*From the checkpoint/s);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function entry(i) {
  const date = new Date(Date.UTC(2012, 0, 1 + i)).toISOString().slice(0, 10);
  const sections = {
    Result: `Requests of kind ${i} now stop after five tries, and the caller is told why.`,
    'Changed files': `- \`packages/p${i % 1000}/src/index.ts\`\n- \`packages/p${i % 1000}/src/retry.ts\` (added)`,
    Checks: '- `npm test` — passed (exit 0) at 0123456789ab',
    Decisions: '- Five tries, because the proxy gives up at six.',
    'Not touched': 'None.',
    'Blockers and unknowns': 'None.',
    'Next step': `Add jitter to kind ${i}.`,
  };
  const body = Object.entries(sections).map(([heading, text]) => `### ${heading}\n\n${text}\n\n`);
  return `## ${date} — Limit retries of kind ${i}\n\n${body.join('')}`;
}
