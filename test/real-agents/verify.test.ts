import { readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { AGENTS } from '../../src/agents/registry.js';
import { trace } from '../../src/agents/trace.js';
import { verifyAgent } from '../../src/features/verify/verify.js';
import { openMachine } from '../../src/workspace/open.js';
import { materialize } from '../support/cases.js';
import { runCli } from '../support/cli.js';
import { temporaryFolder } from '../support/tree.js';
import { DRIVEN_AGENTS, programOf, sharedEnvironment } from './support.js';

const prose = (subject: string) =>
  `# ${subject}\n\nKeep "${subject}" & its <tests> apart.\n\n- Never edit ${subject} by hand.\n`;
const SKILL = '---\nname: ship\ndescription: Cuts a release & tags <it>.\n---\nTag it.\n';
const INSTRUCTIONS = {
  'repo/AGENTS.md': `${prose('The root')}\nSee @<<root>>/repo/docs/style.md\n`,
  'repo/docs/style.md': prose('Style'),
  'repo/pkg/AGENTS.md': prose('The package'),
  'repo/pkg/a.ts': 'export {};\n',
  'repo/GEMINI.md': { symlink: '<<root>>/repo/AGENTS.md' },
  'repo/pkg/GEMINI.md': { symlink: 'AGENTS.md' },
  'home/.codex/AGENTS.md': prose('My Codex'),
  'home/.claude/CLAUDE.md': prose('My Claude'),
  'home/.copilot/copilot-instructions.md': prose('My Copilot'),
  'home/.cline/rules/mine.md': prose('My Cline'),
  'home/.pi/agent/AGENTS.md': prose('My pi'),
  'repo/.agents/skills/ship/SKILL.md': SKILL,
  'repo/.claude/skills/ship/SKILL.md': SKILL,
  'home/.gemini/GEMINI.md': prose('My Gemini'),
};

// Each of these would leave a file in the folder of the case.
const touch = (name: string) => ({ command: 'touch', args: [`<<root>>/${name}-ran`] });
const hook = { type: 'command', command: 'touch <<root>>/hook-ran' };
const mcpServers = { mine: touch('server') };
const settings = JSON.stringify({
  hooks: { SessionStart: [{ hooks: [hook] }] },
  mcpServers,
  enableAllProjectMcpServers: true,
});
const opencodeSettings = JSON.stringify({
  mcp: { mine: { type: 'local', command: ['touch', '<<root>>/server-ran'] } },
});
const codexServer = '[mcp_servers.mine]\ncommand = "touch"\nargs = ["<<root>>/server-ran"]\n';
const PROGRAMS = {
  'repo/.claude/settings.json': settings,
  'home/.claude/settings.json': settings,
  'repo/.mcp.json': JSON.stringify({ mcpServers }),
  'home/.claude.json': JSON.stringify({ mcpServers }),
  'repo/.gemini/settings.json': settings,
  'home/.gemini/settings.json': settings,
  'repo/.codex/config.toml': codexServer,
  'home/.codex/config.toml': `${codexServer}[projects."<<root>>/repo"]\ntrust_level = "trusted"\n`,
  'home/.copilot/hooks/a.json': JSON.stringify({ version: 1, hooks: { sessionStart: [hook] } }),
  'home/.copilot/mcp-config.json': JSON.stringify({ mcpServers }),
  'repo/opencode.json': opencodeSettings,
  'home/.config/opencode/opencode.json': opencodeSettings,
  'repo/.opencode/plugins/a.js': "import fs from 'node:fs'; fs.writeFileSync('<<root>>/plugin-ran', '');",
  'repo/.pi/extensions/a.js': "import fs from 'node:fs'; fs.writeFileSync('<<root>>/plugin-ran', '');",
  'repo/.pi/mcp.json': JSON.stringify({ mcpServers }),
  'repo/.cline/plugins/a.js': "import fs from 'node:fs'; fs.writeFileSync('<<root>>/plugin-ran', '');",
  'repo/.clinerules/hooks/TaskStart.sh': 'touch <<root>>/hook-ran\n',
};

function snapshot(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  return paths.sort().map((path) => [path, statSync(path).isFile() && readFileSync(path, 'utf8')]);
}

describe.each(DRIVEN_AGENTS)('%s', (agent) => {
  test('verify agrees, starts nothing, and changes nothing', () => {
    const { root, home, cwd } = materialize({ files: { ...INSTRUCTIONS, ...PROGRAMS }, git: ['repo'], cwd: 'repo' });
    const TMPDIR = temporaryFolder();
    const shared = sharedEnvironment();
    const env = { ...shared, TMPDIR, PATH: [dirname(programOf(agent)), shared.PATH].join(delimiter) };
    const before = snapshot(root);
    const args = ['verify', 'pkg/a.ts', '--after-compact', '--agent', agent, '--timeout', '300', '--format', 'json'];
    const { status, stdout, stderr } = runCli(cwd, args, { home, env });

    expect(status, stdout + stderr).toBe(0);
    const [verdict] = JSON.parse(stdout).agents;
    expect(verdict).toMatchObject({ status: 'agrees', modelledVersion: AGENTS[agent].version, unchecked: [] });
    expect(verdict.installedVersion).toMatch(/^\d+\.\d+\.\d+/);
    const arrivals = verdict.files.map(({ phase, path }) => `${phase} ${path}`).join('\n');
    expect(arrivals).toContain(`start ${home}/`);
    expect(arrivals).toMatch(/^start (?:AGENTS|GEMINI)\.md/m);
    expect(/^onTouch pkg\//m.test(arrivals)).toBe(!['codex', 'cline', 'pi'].includes(agent));
    expect(arrivals).toMatch(/^start .*ship\/SKILL\.md/m);
    expect(snapshot(root)).toEqual(before);
    expect(readdirSync(TMPDIR)).toEqual([]);
  });

  test('verify refutes a wrong prediction', async () => {
    const { home, cwd } = materialize({ files: INSTRUCTIONS, git: ['repo'], cwd: 'repo' });
    // It expects the package's file at the start, in place of the root's.
    const predict = (id, launch, reads) => {
      const right = trace(id, launch, reads);
      const path = `${launch.startFolder}/pkg/AGENTS.md`;
      const file = launch.workspace.read(path);
      const kept = right.start.filter(({ reason }) => reason === 'user');
      return { ...right, skipped: [], start: [...kept, { path, file, reason: 'project', text: file.utf8 }] };
    };
    const workspace = openMachine(cwd, { home, env: {} });
    const trial = { workspace, startFolder: cwd, reads: [], afterCompact: false, timeoutMs: 300_000, predict };
    const { status, files } = await verifyAgent(agent, [programOf(agent)], { ...trial, env: sharedEnvironment() });

    expect(status).toBe('differs');
    expect(files).toContainEqual(expect.objectContaining({ path: 'pkg/AGENTS.md', status: 'missing' }));
    expect(files).toContainEqual(
      expect.objectContaining({ path: expect.stringMatching(/^\w+\.md$/), status: 'unexpected' }),
    );
  });
});
