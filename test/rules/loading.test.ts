import { describe, expect, test } from 'vitest';
import { replaceSpans } from '../../src/text/lines.js';
import { placesOf, reportsOf } from '../support/findings.js';

const RULE = 'Keep functions small.\n';
const OTHER = 'Name things well.\n';
const bytes = (count: number) => 'filler of no meaning, 32 bytes.\n'.repeat(count / 32);
const link = (symlink: string) => ({ symlink });
const matter = (lines: string) => `---\n${lines}\n---\n${RULE}`;
const json = (value: unknown) => JSON.stringify(value, null, 1);

// Each row: what it is about, the team, the files, and the places reported.
const TABLES = {
  truncated: [
    [
      'the first line that is not whole',
      'codex',
      { 'AGENTS.md': bytes(32_000), 'a/AGENTS.md': bytes(3200) },
      ['a/AGENTS.md:25'],
    ],
    [
      'one finding for a cut and the files that it starves',
      'codex',
      { 'AGENTS.md': bytes(33_600), 'a/AGENTS.md': RULE, 'b/AGENTS.md': RULE },
      ['AGENTS.md:1025'],
    ],
    ['a file dropped whole', 'codex', { 'AGENTS.md': bytes(32_768), 'a/AGENTS.md': RULE }, ['a/AGENTS.md:1']],
    [
      'the real file behind a link',
      'codex',
      { 'docs/all.md': bytes(33_600), 'AGENTS.md': link('docs/all.md') },
      ['docs/all.md:1025'],
    ],
    [
      'a raised budget',
      'codex',
      { 'AGENTS.md': bytes(33_600), '.codex/config.toml': 'project_doc_max_bytes = 65536' },
      [],
    ],
    [
      "Gemini's read result",
      'gemini',
      { 'a/GEMINI.md': bytes(70_400) },
      [expect.stringMatching(/^a\/GEMINI\.md:20[34]\d$/)],
    ],
  ],
  'near-limit': [
    [
      'only the file that brings it close',
      'codex',
      { 'AGENTS.md': bytes(32_000), 'a/AGENTS.md': RULE },
      ['AGENTS.md:1'],
    ],
    ['room enough', 'codex', { 'AGENTS.md': bytes(30_720) }, []],
  ],
  shadowed: [
    [
      'one finding for all that a CLAUDE.md turns off',
      'claude',
      { 'CLAUDE.md': OTHER, 'AGENTS.md': RULE, 'a/AGENTS.md': RULE },
      ['AGENTS.md:1'],
    ],
    [
      'nested files behind a root stub',
      'claude',
      { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': RULE, 'a/AGENTS.md': OTHER },
      ['a/AGENTS.md:1'],
    ],
    ['a copy loses nothing', 'claude', { 'CLAUDE.md': `${RULE}\n${OTHER}`, 'AGENTS.md': RULE }, []],
    ['a fallback is meant to lose', 'opencode', { 'CLAUDE.md': OTHER, 'AGENTS.md': RULE }, []],
    ['but not to an empty file', 'opencode', { 'CLAUDE.md': OTHER, 'AGENTS.md': '' }, ['CLAUDE.md:1']],
    ['a link saved as text is a broken link', 'claude', { 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': RULE }, []],
  ],
  unreachable: [
    ['a folder in the wrong letter case', 'kiro', { '.kiro/Steering/a.md': RULE }, ['.kiro/Steering/a.md:1']],
    ['one finding for a missing bridge', 'gemini', { 'AGENTS.md': RULE, 'a/AGENTS.md': OTHER }, ['AGENTS.md:1']],
    [
      'a bridge by settings',
      'gemini',
      { 'AGENTS.md': RULE, '.gemini/settings.json': json({ context: { fileName: 'AGENTS.md' } }) },
      [],
    ],
    ['one finding for a misspelt name', 'codex,claude', { 'agents.md': RULE }, ['agents.md:1']],
    ['a page about agents', 'codex', { 'AGENTS.md': RULE, 'docs/agents.md': OTHER }, []],
    ['the wrong folder', 'codex', { '.codex/AGENTS.md': RULE }, ['.codex/AGENTS.md:1']],
    [
      'the wrong extension',
      'cursor',
      { '.cursor/rules/a.md': RULE, '.cursor/rules/README.md': OTHER },
      ['.cursor/rules/a.md:1'],
    ],
    ['a page that a rule points to', 'cursor', { '.cursor/rules/a.md': RULE, 'AGENTS.md': 'Read a.md.\n' }, []],
    [
      'a link in steering',
      'kiro',
      { 'docs/a.md': RULE, '.kiro/steering/a.md': link('../../docs/a.md') },
      ['.kiro/steering/a.md:1'],
    ],
    ['UTF-16', 'codex,claude', { 'AGENTS.md': Buffer.from(`\ufeff${RULE}`, 'utf16le') }, ['AGENTS.md:1']],
    ["another agent's file", 'codex', { 'AGENTS.md': RULE, 'GEMINI.md': OTHER }, []],
  ],
  'loaded-twice': [
    [
      'a copy with a line added',
      'cursor,codex',
      { 'AGENTS.md': RULE + OTHER, 'CLAUDE.md': `${RULE + OTHER}Be brief.\n` },
      ['CLAUDE.md:1'],
    ],
    ['a stub in Copilot', 'copilot,claude', { 'AGENTS.md': RULE, 'CLAUDE.md': '@AGENTS.md\n' }, ['AGENTS.md:1']],
    ['a copy below', 'codex', { 'AGENTS.md': RULE, 'a/AGENTS.md': RULE }, ['a/AGENTS.md:1']],
    ['packages side by side', 'claude,copilot,kiro', { 'a/AGENTS.md': RULE, 'b/AGENTS.md': RULE }, []],
  ],
  'broken-import': [
    [
      'one finding for three agents',
      'claude,copilot,gemini',
      { 'CLAUDE.md': '@docs/gone.md\n', 'GEMINI.md': link('CLAUDE.md') },
      ['CLAUDE.md:1'],
    ],
    [
      'too deep',
      'claude',
      { 'CLAUDE.md': '@1.md', '1.md': '@2.md', '2.md': '@3.md', '3.md': '@4.md', '4.md': '@5.md', '5.md': RULE },
      ['4.md:1'],
    ],
    ['a circle', 'claude', { 'CLAUDE.md': '@a.md\n', 'a.md': `${RULE}@CLAUDE.md\n` }, ['a.md:2']],
    ['a refused extension', 'claude', { 'CLAUDE.md': '@a.mdc\n', 'a.mdc': RULE }, ['CLAUDE.md:1']],
    [
      'private, personal and package names',
      'claude',
      { 'CLAUDE.md': '@mine.md\n@~/a.md\nUse @scope/pkg.\n', '.gitignore': 'mine.md' },
      [],
    ],
    [
      'a Kiro reference, but not in code',
      'kiro',
      { '.kiro/steering/a.md': '`#[[file:x.md]]`\n#[[file:y.md]]\n' },
      ['.kiro/steering/a.md:2'],
    ],
  ],
  'accidental-import': [
    ['a package name in Gemini', 'gemini', { 'GEMINI.md': `${RULE}Use @scope/pkg.\n` }, ['GEMINI.md:2']],
    ['harmless in Claude Code', 'claude', { 'CLAUDE.md': 'Ask @alice about @scope/pkg.\n' }, []],
    ['unless such a file exists', 'claude', { 'CLAUDE.md': 'Ask @alice first.\n', alice: OTHER }, ['CLAUDE.md:1']],
  ],
  'broken-symlink': [
    ['saved as text', 'claude', { 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': RULE }, ['CLAUDE.md:1']],
    ['a loop', 'codex', { 'AGENTS.md': link('AGENTS.md') }, ['AGENTS.md:1']],
    [
      'a folder of skills',
      'claude',
      { 'AGENTS.md': RULE, '.claude/skills': link('../.agents/skills') },
      ['.claude/skills:1'],
    ],
    ['to a generated file', 'claude', { 'CLAUDE.md': link('out/a.md'), '.gitignore': 'out/' }, []],
  ],
  unreadable: [
    ['a folder', 'codex', { 'AGENTS.md/a.txt': RULE }, ['AGENTS.md:1']],
    ['binary', 'codex', { 'AGENTS.md': Buffer.from([1, 0, 0, 2, 3]) }, ['AGENTS.md:1']],
    ['Latin-1', 'codex', { 'AGENTS.md': Buffer.from(`${RULE}Zoë\n`, 'latin1') }, ['AGENTS.md:2']],
    ['a link that leaves', 'codex', { 'AGENTS.md': link('../elsewhere.md') }, ['AGENTS.md:1']],
  ],
  'bad-settings': [
    ['test data', 'opencode', { 'test/cases/opencode.json': '[]' }, []],
    ['a trailing comma', 'claude', { '.claude/settings.json': '{\n"model": "a",\n}' }, ['.claude/settings.json:2']],
    [
      'a deny rule that stops nothing',
      'claude',
      { '.claude/settings.json': json({ permissions: { deny: ['Write(gen/**)'] } }) },
      ['.claude/settings.json:4'],
    ],
    [
      'a key under a table',
      'codex',
      { '.codex/config.toml': '[tui]\nproject_doc_max_bytes = 1\n' },
      ['.codex/config.toml:2'],
    ],
    [
      'an old key',
      'gemini',
      { '.gemini/settings.json': json({ contextFileName: 'AGENTS.md' }) },
      ['.gemini/settings.json:2'],
    ],
    [
      'a listed file that is gone',
      'opencode',
      { 'opencode.json': json({ instructions: ['gone.md'] }) },
      ['opencode.json:3'],
    ],
  ],
  'bad-front-matter': [
    [
      'one finding for a key that two agents ignore',
      'claude,copilot',
      { '.claude/rules/a.md': matter('globs: "src/**"') },
      ['.claude/rules/a.md:2'],
    ],
    ['text lost behind a rule', 'claude', { 'CLAUDE.md': `---\n${RULE}\n---\n${OTHER}` }, ['CLAUDE.md:1']],
    ['what Claude Code repairs', 'claude', { '.claude/rules/a.md': matter('paths: **/*.ts') }, []],
  ],
  'dead-glob': [
    [
      "each agent's own dialect",
      'claude,cursor',
      { 'src/a.ts': '', '.claude/rules/a.md': matter('paths: "*.ts"'), '.cursor/rules/a.mdc': matter('globs: *.ts') },
      ['.cursor/rules/a.mdc:2'],
    ],
    [
      'a leading ./',
      'claude',
      { 'src/a.ts': '', '.claude/rules/a.md': matter('paths: "./src/**"') },
      ['.claude/rules/a.md:2'],
    ],
    ['generated files', 'claude', { '.gitignore': 'dist/', '.claude/rules/a.md': matter('paths: "dist/**"') }, []],
  ],
  'start-folder': [
    [
      'an import above the start folder',
      'claude',
      { 'CLAUDE.md': '@d.md', 'd.md': RULE, 'a/CLAUDE.md': OTHER },
      ['d.md:1'],
    ],
    ['once for Codex', 'codex', { 'AGENTS.md': RULE, 'a/AGENTS.md': OTHER, 'b/AGENTS.md': OTHER }, ['a/AGENTS.md:1']],
    [
      'stubs from a subfolder',
      'claude',
      { 'AGENTS.md': RULE, 'CLAUDE.md': '@AGENTS.md', 'a/AGENTS.md': OTHER, 'a/CLAUDE.md': '@AGENTS.md' },
      ['AGENTS.md:1'],
    ],
    [
      'the root points to them',
      'codex',
      { 'AGENTS.md': 'See `a/AGENTS.md`.', 'a/AGENTS.md': OTHER, 'a/b/AGENTS.md': RULE },
      [],
    ],
    ['nothing is missed', 'claude,copilot', { 'AGENTS.md': RULE, 'a/AGENTS.md': OTHER }, []],
  ],
};

for (const [rule, rows] of Object.entries(TABLES)) {
  describe(rule, () => {
    test.for(rows)('%s', ([, team, tree, places]) => {
      expect(placesOf(rule, tree, team.split(','))).toEqual(places);
    });
  });
}

test.for([
  [
    'bad-front-matter',
    'kiro',
    '.kiro/steering/a.md',
    matter('inclusion: filematch\nfileMatchPattern: "*"'),
    'inclusion: fileMatch',
  ],
  [
    'bad-front-matter',
    'kiro',
    '.kiro/steering/a.md',
    matter('inclusion: fileMatch\nfileMatchPattern: **/*.ts'),
    '"**/*.ts"',
  ],
  ['bad-front-matter', 'claude', '.claude/rules/a.md', matter('paths:\r\n  - *.ts'), '- "*.ts"'],
  ['bad-front-matter', 'copilot', '.github/instructions/a.instructions.md', matter('applyto: "src/**"'), 'applyTo:'],
  [
    'bad-front-matter',
    'copilot',
    '.github/instructions/a.instructions.md',
    `\n${matter('applyTo: "src/**"')}`,
    'applyTo:',
  ],
  ['bad-front-matter', 'cursor', '.cursor/rules/a.mdc', matter('alwaysApply: "true"'), 'alwaysApply: true'],
  ['accidental-import', 'gemini', 'GEMINI.md', 'Use @scope/pkg.\n', 'Use `@scope/pkg`.'],
])('the fix of %s for %s fixes it, behind a byte order mark too', ([rule, agent, path, text, fixed]) => {
  const [{ fixes }] = reportsOf(rule, { [path]: `\ufeff${text}` }, [agent]);
  const after = replaceSpans(text, fixes[0].edits);
  expect(after).toContain(fixed);
  expect(placesOf(rule, { [path]: after }, [agent])).toEqual([]);
});
