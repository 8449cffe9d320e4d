import { expect, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { commitAll, git, repository } from '../support/tree.js';

test('history and revisions are read where no temporary file can be made', () => {
  const root = repository({ 'AGENTS.md': 'See `src/旧.ts`.\n', 'src/旧.ts': 'export {};\n' });
  commitAll(root);
  git(root, 'mv', 'src/旧.ts', 'src/new.ts');
  commitAll(root);
  const nowhere = `${root}/no-such-folder`;
  const env = { TMPDIR: nowhere, TEMP: nowhere, TMP: nowhere };
  const { stdout, stderr } = runCli(root, ['check', '--since', 'HEAD~1'], { env });
  expect(stderr).toBe('');
  expect(stdout).toContain('it moved to src/new.ts');
});
