import { Command } from 'commander';
import { AGENT_IDS } from '../agents/ids.js';
import { VERSION } from '../text/version.js';
import { examplesText } from './define.js';
import { defineBridge } from './definitions/bridge.js';
import { defineCheck } from './definitions/check.js';
import { defineDiff } from './definitions/diff.js';
import { defineExplain } from './definitions/explain.js';
import { defineGuard } from './definitions/guard.js';
import { defineInspect } from './definitions/inspect.js';
import { defineMemory } from './definitions/memory.js';
import { defineOverview } from './definitions/overview.js';
import { defineRepair } from './definitions/repair.js';
import { defineServers } from './definitions/servers.js';
import { defineSetup } from './definitions/setup.js';
import { defineSplit } from './definitions/split.js';
import { defineVerify } from './definitions/verify.js';

const EXAMPLES = examplesText([
  ['', 'check the repository around the current folder'],
  ['context src/app.ts', 'see what each agent is told once it has read that file'],
  ['why "never edit migrations"', 'see which agents get that rule, and why the others do not'],
]);

const GROUPS: [heading: string, ...definers: ((program: Command) => void)[]][] = [
  ['Find what is wrong:', defineCheck, defineExplain],
  ['See what agents are told:', defineInspect, defineOverview, defineDiff, defineVerify],
  ['Set up and repair:', defineSetup, defineRepair, defineSplit, defineBridge, defineGuard],
  ['Carry a task between sessions:', defineMemory],
  ['Serve an editor or an agent:', defineServers],
];

export function createProgram(): Command {
  const program = new Command('agentbrief')
    .description('See what each coding agent is really told, find what is wrong with it, and repair it.')
    .version(VERSION)
    .option('-C <dir>', 'act as if started in this folder')
    .option('--agent <ids>', `comma-separated, from ${AGENT_IDS.join(', ')}`, collectList)
    .option('--format <format>', 'text or json; some commands have more')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride()
    .addHelpText('after', `${EXAMPLES}\n\nExit codes: 0 fine, 1 faults found, 2 could not run.`);
  for (const [heading, ...definers] of GROUPS) {
    program.commandsGroup(heading);
    for (const defineCommands of definers) defineCommands(program);
  }
  return program.commandsGroup('Help:').helpCommand(true);
}

function collectList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',')];
}
