import { OTHER, RULE, testFixes, testPlaces } from './support.js';

testPlaces('accidental-import', [
  ['a package name in Gemini', 'gemini', { 'GEMINI.md': `${RULE}Use @scope/pkg.\n` }, ['GEMINI.md:2']],
  ['harmless in Claude Code', 'claude', { 'CLAUDE.md': 'Ask @alice about @scope/pkg.\n' }, []],
  ['unless such a file exists', 'claude', { 'CLAUDE.md': 'Ask @alice first.\n', alice: OTHER }, ['CLAUDE.md:1']],
]);

testFixes('accidental-import', [['gemini', 'GEMINI.md', 'Use @scope/pkg.\n', 'Use `@scope/pkg`.']]);
