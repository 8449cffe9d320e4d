import { matter, testPlaces } from './support.js';

testPlaces('dead-glob', [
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
]);
