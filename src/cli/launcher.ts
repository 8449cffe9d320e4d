#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { compileProgram, runProgram } from './bundle.js';

function codeCache(): Buffer | undefined {
  try {
    return readFileSync(new URL('program.cache', import.meta.url));
  } catch {
    return undefined;
  }
}

await runProgram(compileProgram(import.meta.url, codeCache()), import.meta.url);
