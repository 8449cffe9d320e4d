import { coveragesOf } from '../../features/guard/coverage.js';
import { listedGuard } from '../../features/guard/listing.js';
import { bypassLines, coverageLines, guardLines, LIMITS } from '../../features/guard/report.js';
import { readStore } from '../../runtime/hook/store.js';
import { openMachine, openRepository } from '../../workspace/open.js';
import { hookScript } from '../hook-scripts.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { guardedAgents } from './guard-offer.js';

export function run(invocation: Invocation): ExitCode {
  const { cwd, paint } = invocation;
  // Settings that git ignores can carry the hook, or turn it off.
  const machine = openMachine(cwd, invocation.user);
  const store = readStore(machine);
  const repository = openRepository(cwd);
  const guards = store.guards.map((guard) => listedGuard(repository, guard));
  const agents = guards.length > 0 ? guardedAgents(invocation, repository) : [];
  const coverage = coveragesOf(machine, store, agents, machine.relative(cwd), hookScript());
  if (invocation.format === 'json') invocation.printJson({ guards, coverage });
  else if (guards.length === 0) invocation.print('No guards. "agentbrief guard" suggests some.');
  else {
    const sections = [
      guardLines(guards, paint),
      coverageLines(coverage, paint),
      bypassLines(coverage, paint),
      [LIMITS],
    ];
    invocation.print(sections.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n'));
  }
  return 0;
}
