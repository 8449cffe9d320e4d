import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { trace } from '../../../src/agents/trace.js';
import { makeCopy } from '../../../src/features/verify/copy/copy.js';
import { lostInCopy } from '../../../src/features/verify/copy/fidelity.js';
import { DRIVEN_AGENTS, wireOf } from '../../../src/features/verify/wires.js';
import { openMachine, openRepository } from '../../../src/workspace/open.js';
import { markersIn, materialize } from '../../support/cases.js';
import { randomCase } from '../../support/random/recipes.js';
import { temporaryFolder } from '../../support/tree.js';

function copyOf(agent, testCase, { hasUser = true, root = temporaryFolder() } = {}) {
  const { home, cwd: startFolder, env } = materialize({ git: ['repo'], cwd: 'repo', ...testCase }, root);
  const source = hasUser
    ? openMachine(startFolder, { home, env: { HOME: home, ...env } })
    : openRepository(startFolder);
  const reads = (testCase.touch ?? []).map((file) => `${root}/${file}`);
  const original = trace(agent, { workspace: source, startFolder }, reads);
  const base = temporaryFolder();
  const order = { source, startFolder, reads, user: source.user, extras: [] };
  const copy = makeCopy(base, { ...order, wires: [wireOf(agent)], traces: [original] });
  const launch = { workspace: openMachine(copy.startFolder, copy.user), startFolder: copy.startFolder };
  const copied = trace(agent, launch, copy.reads);
  const entries = entriesBelow(base);
  return {
    base,
    original,
    copied,
    lost: lostInCopy(['start', 'onTouch'], original, copied, copy.mirror),
    pathOf: (name: string) => `${base}${root}/${name}`,
    linkTargets: entries.filter(({ entry }) => entry.isSymbolicLink()).map(({ path }) => readlinkSync(path)),
    allText: entries.flatMap(({ entry, path }) => (entry.isFile() ? readFileSync(path, 'utf8') : [])).join('\n'),
  };
}

function entriesBelow(folder: string) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? entriesBelow(path) : [{ entry, path }];
  });
}

const markersOf = ({ start, onTouch }) => [...start, ...onTouch].flatMap(({ text }) => markersIn(text)).sort();

describe.runIf(process.platform === 'linux')('the copy', () => {
  test.each(DRIVEN_AGENTS)('of a random tree loads as the tree does for %s, and no link leads out', (agent) => {
    for (let i = 0; i < Number(process.env.TREES ?? 8); i++) {
      const { base, lost, linkTargets } = copyOf(agent, randomCase(agent, `copy-${i}`));
      expect(lost, `tree ${i}`).toEqual([]);
      expect(linkTargets.filter((target) => !target.startsWith(`${base}/`))).toEqual([]);
    }
  });

  test.each(DRIVEN_AGENTS)('holds no credential, hook, plugin or server for %s, by whatever name', (agent) => {
    const hooks = { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'FORBIDDEN' }] }] } };
    const server = { command: 'FORBIDDEN' };
    const json = JSON.stringify({
      ...hooks,
      mcpServers: { server },
      mcp: { server },
      plugin: ['FORBIDDEN'],
      env: { KEY: 'FORBIDDEN' },
    });
    const own = {
      codex: ['.codex/config.toml', '.codex/hooks.json'],
      claude: ['.claude/settings.json', '.claude/settings.local.json', '.mcp.json'],
      copilot: ['.github/hooks/a.json', '.claude/settings.json', '.mcp.json'],
      gemini: ['.gemini/settings.json', '.gemini/agents/a.md'],
      opencode: ['opencode.json', '.opencode/plugins/a.js', '.opencode/tools/a.ts'],
      cline: ['.cline/plugins/a.js', '.clinerules/hooks/PreToolUse', '.cline/hooks/TaskStart.md'],
      pi: ['.pi/settings.json', '.pi/extensions/a.ts', '.pi/mcp.json'],
    }[agent];
    const mentions = `${[...own, 'real/0', '.env', '~/.codex/auth.json', '~/secret.txt', '.git/config'].map((name) => `\`@${name}\``).join('\n')}\n`;
    const files = {
      ...Object.fromEntries(
        own.map((name, i) => [`repo/real/${i}`, name.endsWith('.toml') ? 'notify = ["FORBIDDEN"]' : json]),
      ),
      ...Object.fromEntries(own.map((name, i) => [`repo/${name}`, { symlink: `<<root>>/repo/real/${i}` }])),
      ...Object.fromEntries(
        [
          '.claude.json',
          '.claude/settings.json',
          '.claude/.credentials.json',
          '.codex/auth.json',
          '.copilot/config.json',
          '.gemini/settings.json',
          '.gemini/oauth_creds.json',
          '.config/opencode/opencode.json',
          'secret.txt',
        ].map((name) => [`home/${name}`, json]),
      ),
      'home/.codex/config.toml': '[mcp_servers.a]\ncommand = "FORBIDDEN"\n',
      'repo/.git/config': '[core]\nrepositoryformatversion = 0\npager = FORBIDDEN\n',
      'repo/.env': 'KEY=FORBIDDEN',
      'repo/AGENTS.md': mentions,
      'repo/GEMINI.md': mentions,
    };
    expect(copyOf(agent, { files, touch: ['repo/.env', `repo/${own[1]}`] }).allText).not.toContain('FORBIDDEN');
  });

  test('holds what the model passes over, so that the agent can refute it', () => {
    const names = ['repo/CLAUDE.md', 'repo/.cursorrules', 'repo/.claude/rules/a.mdc', 'repo/a.md', 'AGENTS.md'];
    const files = {
      ...Object.fromEntries(names.map((name) => [name, 'text'])),
      'repo/AGENTS.md': '("@a.md")',
      'repo/b.md': '',
    };
    const { pathOf } = copyOf('codex', { files });
    expect([...names, 'repo/b.md'].filter((name) => existsSync(pathOf(name)))).toEqual(names);
  });

  test.each([
    ['a trailing comma', '{X,}'],
    ['a comment', '// note\n{X}'],
    ['a missing brace', '{X'],
    ['a value of the wrong type', '{X, "permissions": {"deny": "Bash"}}'],
    ['a malformed hook', '{X, "hooks": {"PreToolUse": [{"command": "x"}]}}'],
  ])('keeps settings with %s broken', (_flaw, form) => {
    const settings = form.replace('X', '"claudeMdExcludes": ["**/CLAUDE.md"]');
    const { copied } = copyOf('claude', {
      files: { 'repo/CLAUDE.md': 'ZQ001', 'repo/.claude/settings.json': settings },
    });
    expect(markersOf(copied)).toEqual(['ZQ001']);
  });

  test('lists no address for opencode to fetch', () => {
    const files = {
      'repo/opencode.json': '{"instructions": ["https://example.com/a.md", "a.md"]}',
      'repo/a.md': 'ZQ001',
    };
    const { allText, copied } = copyOf('opencode', { files });
    expect(allText).not.toContain('example.com');
    expect(markersOf(copied)).toEqual(['ZQ001']);
  });

  test("finds Claude Code's memory under the copy's own path", () => {
    const root = temporaryFolder();
    const memory = `home/.claude/projects/${`${root}/repo`.replace(/[^a-zA-Z0-9]/g, '-')}/memory/MEMORY.md`;
    const { copied, lost } = copyOf('claude', { files: { [memory]: 'ZQ001' } }, { root });
    expect([markersOf(copied), lost]).toEqual([['ZQ001'], []]);
  });

  test('without a user is a trusted repository, and nothing else', () => {
    const files = {
      'home/.codex/AGENTS.md': 'ZQ001',
      'repo/.codex/config.toml': 'project_doc_fallback_filenames = ["TEAM.md"]',
      'repo/TEAM.md': 'ZQ002',
      'repo/a/AGENTS.md': 'ZQ003',
      'repo/a/AGENTS.override.md': 'ZQ004',
      'repo/.gitignore': '*.override.md',
    };
    expect(markersOf(copyOf('codex', { files, cwd: 'repo/a' }, { hasUser: false }).copied)).toEqual(['ZQ002', 'ZQ003']);
  });

  test('names a predicted file that it cannot hold', () => {
    const { lost } = copyOf('claude', { files: { 'repo/CLAUDE.md': '@.env', 'repo/.env': 'A=1' } });
    expect(lost).toEqual([expect.stringMatching(/repo\/\.env$/)]);
  });
});
