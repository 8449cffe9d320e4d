import { expect, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { repository } from '../support/tree.js';

test.for([
  [['--nonsense'], "unknown option '--nonsense'; see agentbrief --help"],
  [['split', 'AGENTS.md'], 'but got 1; see agentbrief split --help'],
  [['guard', 'add', '--nonsense'], 'see agentbrief guard add --help'],
])('a mistake in %j points to the help that lists its flags', ([args, message]) => {
  const { status, stderr } = runCli(repository({}), args);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});
