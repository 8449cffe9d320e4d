import { type Command, Option } from 'commander';
import { define } from '../define.js';

export function defineSetup(program: Command): void {
  define(program, {
    usage: 'setup',
    summary: "set a team up: save its agents, bridge, and check at the end of each agent's turn",
    examples: [
      ['setup', 'answer a few questions and see the changes'],
      ['setup --agent claude,codex --mcp --ci github --write', 'also the MCP server and a workflow'],
      ['setup --remove --write', 'take the hooks, the server and the workflow out'],
    ],
    load: async () => (await import('../commands/setup.js')).run,
  })
    .option('--write', 'make the changes, instead of only showing them')
    .option('--mcp', 'register the MCP server with each agent')
    .addOption(new Option('--ci <service>', 'write a workflow that checks pull requests').choices(['github']))
    .option('--url <git-url>', 'where the workflow installs agentbrief from (default: as in package.json)')
    .option('--no-questions', 'at a terminal, ask for nothing but the go-ahead')
    .addOption(
      new Option('--remove', 'take it out; the saved agents and the bridges stay').conflicts(['mcp', 'ci', 'url']),
    );
}
