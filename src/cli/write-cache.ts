// Run by the build: does what the CLI does, then saves the code that V8 compiled on the way.
import { writeFileSync } from 'node:fs';
import { compileProgram, runProgram } from './bundle.js';

const script = compileProgram(import.meta.url);
process.on('exit', () => writeFileSync(new URL('program.cache', import.meta.url), script.createCachedData()));
await runProgram(script, import.meta.url);
