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
  [
    'other extensions of a pattern that matches',
    'cursor',
    {
      'a/jobs/a.ts': '',
      '.cursor/rules/a.mdc': matter('globs: **/jobs/**/*.ts,**/jobs/**/*.js,**/jobs/**/*.test.tsx'),
    },
    [],
  ],
  [
    'but not another folder, or another file by name',
    'cursor',
    {
      'src/a.ts': '',
      '.cursor/rules/a.mdc': matter('globs: src/*.ts,lib/*.ts'),
      '.cursor/rules/b.mdc': matter('globs: src/a.ts,src/a.js'),
    },
    ['.cursor/rules/a.mdc:2', '.cursor/rules/b.mdc:2'],
  ],
  ['generated files', 'claude', { '.gitignore': 'dist/', '.claude/rules/a.md': matter('paths: "dist/**"') }, []],
]);
