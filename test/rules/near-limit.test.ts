import { bytes, RULE, testPlaces } from './support.js';

testPlaces('near-limit', [
  ['only the file that brings it close', 'codex', { 'AGENTS.md': bytes(32_000), 'a/AGENTS.md': RULE }, ['AGENTS.md:1']],
  ['room enough', 'codex', { 'AGENTS.md': bytes(30_720) }, []],
]);
