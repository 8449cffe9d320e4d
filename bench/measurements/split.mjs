// The preview of `split` on generated monorepos whose root file has one section for each package.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monorepo } from '../fixtures.mjs';
import { cliIn, compare, ratio } from '../timing.mjs';

function withSections(packages) {
  const folder = mkdtempSync(join(tmpdir(), 'agentbrief-split-'));
  execFileSync('git', ['clone', '--quiet', '--shared', monorepo(packages).folder, folder]);
  const sections = readdirSync(join(folder, 'packages')).map(
    (name) =>
      `\n## packages/${name}\n\n- Keep \`packages/${name}/package.json\` sorted.\n- Log each request of ${name} once.\n`,
  );
  appendFileSync(join(folder, 'AGENTS.md'), sections.join(''));
  return folder;
}

export default function* measure() {
  const [large, small] = [withSections(1000), withSections(100)];
  try {
    const { split, check, tenth } = compare(
      { split: cliIn(large, 'split'), check: cliIn(large, 'check'), tenth: cliIn(small, 'split') },
      5,
    );
    const moves = split.stdout.match(/ → packages\//g)?.length ?? 0;
    yield { name: '1,000 packages, sections that move', value: moves, atLeast: 1000 };
    yield ratio('1,000 packages, against check', split, check, 3);
    yield ratio('1,000 packages, against 100', split, tenth, 12);
  } finally {
    for (const folder of [large, small]) rmSync(folder, { recursive: true });
  }
}
