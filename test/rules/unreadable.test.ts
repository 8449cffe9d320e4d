import { link, RULE, testPlaces } from './support.js';

testPlaces('unreadable', [
  ['a folder', 'codex', { 'AGENTS.md/a.txt': RULE }, ['AGENTS.md:1']],
  ['binary', 'codex', { 'AGENTS.md': Buffer.from([1, 0, 0, 2, 3]) }, ['AGENTS.md:1']],
  ['Latin-1', 'codex', { 'AGENTS.md': Buffer.from(`${RULE}Zoë\n`, 'latin1') }, ['AGENTS.md:2']],
  ['a link that leaves', 'codex', { 'AGENTS.md': link('../elsewhere.md') }, ['AGENTS.md:1']],
]);
