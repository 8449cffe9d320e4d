// The entry of the script that `guard add` copies into a repository. An agent runs it, or imports it in a plugin.
import { readSync, realpathSync, writeSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Answer } from '../../agents/hook-format.js';
import { type AgentId, toAgentId } from '../../agents/ids.js';
import { decodeText } from '../../text/encoding.js';
import { errorCode } from '../../text/errors.js';
import { parentOf, portable } from '../../workspace/paths.js';
import { answerTo } from './answer.js';

export function answer(agent: AgentId, json: string): Answer {
  return answerTo(agent, json, {
    root: portable(realpathSync.native(parentOf(portable(__dirname)))),
    cwd: portable(process.cwd()),
    user: { home: portable(homedir()), env: process.env },
    // Loaded when first needed, since node:child_process alone would add a tenth to every call.
    git: (folder, args) =>
      (require('../../workspace/git.js') as typeof import('../../workspace/git.js')).tryGit(folder, args),
  });
}

// Setting up Node's streams would take longer than judging the call.
function readInput(): string {
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(65_536);
  for (;;) {
    try {
      const length = readSync(0, buffer);
      if (length === 0) break;
      chunks.push(Buffer.from(buffer.subarray(0, length)));
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') break;
      // The agent's pipe does not block, and has nothing yet.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
  return decodeText(Buffer.concat(chunks)).text;
}

if (require.main === module) {
  const { stdout, stderr, exitCode = 0 } = answer(toAgentId(process.argv[2] ?? ''), readInput());
  if (stdout) writeSync(1, `${stdout}\n`);
  if (stderr) writeSync(2, `${stderr}\n`);
  process.exitCode = exitCode;
}
