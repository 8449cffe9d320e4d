import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { wireOf } from '../../src/features/verify/wires.js';
import { repository } from '../support/tree.js';
import { DRIVEN_AGENTS, runAgent } from './support.js';

const files = { 'AGENTS.md': 'Root rule ZQ001.\n', 'GEMINI.md': 'Root rule ZQ001.\n', 'a.txt': 'old words\n' };
const command = { type: 'command', command: 'touch hook-ran' };
const sessionStart = JSON.stringify({ hooks: { SessionStart: [{ hooks: [command] }] } });
const HOOKS = {
  codex: { '.codex/hooks.json': sessionStart },
  claude: { '.claude/settings.json': sessionStart },
  copilot: { '.github/hooks/a.json': JSON.stringify({ version: 1, hooks: { sessionStart: [command] } }) },
  gemini: { '.gemini/settings.json': sessionStart },
  cline: { '.cline/hooks/PreToolUse.sh': '#!/bin/sh\ntouch hook-ran\n' },
  pi: { '.pi/extensions/a.js': "import fs from 'node:fs'; export default () => fs.writeFileSync('hook-ran', '');" },
  opencode: {
    '.opencode/plugins/a.js': `import fs from 'node:fs';
      export default { id: 'a', server: async () => { fs.writeFileSync('hook-ran', ''); return {}; } };`,
  },
};

describe.each(DRIVEN_AGENTS)('%s', (agent) => {
  const models = agent === 'claude' || agent === 'gemini' ? [undefined] : [undefined, 'gpt-5.4'];

  test.each(models)('plays a script with live hooks, as model %s', async (model) => {
    const root = repository({ ...files, ...HOOKS[agent] });
    const steps = [
      { read: 'a.txt' },
      { edit: 'a.txt', from: 'old words', to: 'new words' },
      { write: 'b.txt', content: 'written\n' },
      { shell: 'echo $((6 * 7))x' },
    ];
    const { start, results } = await runAgent(agent, root, steps, { isLive: true, model });
    expect(start).toContain('ZQ001');
    expect(results[0]).toContain('old words');
    expect(readFileSync(join(root, 'a.txt'), 'utf8'), results[1]).toBe('new words\n');
    expect(readFileSync(join(root, 'b.txt'), 'utf8').trimEnd(), results[2]).toBe('written');
    expect(results[3]).toContain('42x');
    expect(existsSync(join(root, 'hook-ran'))).toBe(true);
  });

  test.runIf(wireOf(agent).compaction)('compacts', async () => {
    const root = repository({ ...files, ...HOOKS[agent] });
    const { after } = await runAgent(agent, root, [{ read: 'a.txt' }, { compact: true }, { read: 'a.txt' }]);
    expect(after[0]).not.toContain('## Objective');
    expect(after[1]).toContain('## Objective');
    expect(after[1]).toContain('ZQ001');
    expect(existsSync(join(root, 'hook-ran'))).toBe(false);
  });
});
