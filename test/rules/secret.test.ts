import { describe, expect, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { placesOf } from '../support/findings.js';
import { GITHUB_TOKEN, noise } from '../support/keys.js';
import { repository } from '../support/tree.js';
import { levelsOf } from './support.js';

describe('secret', () => {
  test('is an error by its shape and a warning by its name, in code and comments too', () => {
    const text = `# A\n\n\`\`\`sh\nGH=${GITHUB_TOKEN}\nDB_PASSWORD=${noise(12)}\nAPI_KEY=<your-key>\n\`\`\`\n<!-- ${GITHUB_TOKEN} -->`;
    expect(levelsOf('secret', text)).toEqual(['error 4', 'warning 5', 'error 8']);
  });

  test('is found in UTF-16, in a skill and in imported data', () => {
    const tree = {
      'CLAUDE.md': '@config/app.json\n',
      'config/app.json': `{\n"token": "${GITHUB_TOKEN}"}`,
      '.claude/skills/a/SKILL.md': Buffer.from(`\ufeff# A\r\n\r\n${GITHUB_TOKEN}`, 'utf16le'),
    };
    expect(placesOf('secret', tree)).toEqual(['.claude/skills/a/SKILL.md:3', 'config/app.json:2']);
  });

  test.each(['text', 'json', 'sarif', 'github'])('never shows in the %s format', (format) => {
    const { status, stdout } = runCli(repository({ 'AGENTS.md': `Use ${GITHUB_TOKEN}.\n` }), ['--format', format]);
    expect(status).toBe(1);
    expect(stdout).toContain('GitHub token');
    expect(stdout).not.toContain(GITHUB_TOKEN.slice(4, 12));
  });
});
