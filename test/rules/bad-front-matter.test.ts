import { matter, OTHER, RULE, testFixes, testPlaces } from './support.js';

testPlaces('bad-front-matter', [
  [
    'one finding for a key that two agents ignore',
    'claude,copilot',
    { '.claude/rules/a.md': matter('globs: "src/**"') },
    ['.claude/rules/a.md:2'],
  ],
  ['text lost behind a rule', 'claude', { 'CLAUDE.md': `---\n${RULE}\n---\n${OTHER}` }, ['CLAUDE.md:1']],
  ['what Claude Code repairs', 'claude', { '.claude/rules/a.md': matter('paths: **/*.ts') }, []],
]);

testFixes('bad-front-matter', [
  ['kiro', '.kiro/steering/a.md', matter('inclusion: filematch\nfileMatchPattern: "*"'), 'inclusion: fileMatch'],
  ['kiro', '.kiro/steering/a.md', matter('inclusion: fileMatch\nfileMatchPattern: **/*.ts'), '"**/*.ts"'],
  ['claude', '.claude/rules/a.md', matter('paths:\r\n  - *.ts'), '- "*.ts"'],
  ['copilot', '.github/instructions/a.instructions.md', matter('applyto: "src/**"'), 'applyTo:'],
  ['copilot', '.github/instructions/a.instructions.md', `\n${matter('applyTo: "src/**"')}`, 'applyTo:'],
  ['cursor', '.cursor/rules/a.mdc', matter('alwaysApply: "true"'), 'alwaysApply: true'],
]);
