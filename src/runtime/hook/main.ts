// The entry of the script that `guard add` and `bridge --hooks` copy into a repository. An agent runs it, or imports it in a plugin.

import { readSync, realpathSync, writeSync } from 'node:fs';
import { homedir } from 'node:os';
import { type Answer, DELIVER_FLAG } from '../../agents/hook-format.js';
import { type AgentId, toAgentId } from '../../agents/ids.js';
import { decodeText } from '../../text/encoding.js';
import { errorCode } from '../../text/errors.js';
import { parentOf, portable } from '../../workspace/paths.js';
import { answerTo, type Surroundings } from './answer.js';
import { deliveryFor } from './deliver/answer.js';

export function answer(agent: AgentId, json: string): Answer {
  return answerTo(agent, json, surroundings());
}

export function deliver(agent: AgentId, json: string, startFolder: string): Answer {
  return deliveryFor(agent, json, { ...surroundings(), cwd: portable(startFolder) });
}

function surroundings(): Surroundings {
  return {
    root: portable(realpathSync.native(parentOf(portable(__dirname)))),
    cwd: portable(process.cwd()),
    user: { home: portable(homedir()), env: process.env },
    // Loaded when first needed, since node:child_process alone would add a tenth to every call.
    git: (folder, args) =>
      (require('../../workspace/git.js') as typeof import('../../workspace/git.js')).tryGit(folder, args),
  };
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
      waitForPipe();
    }
  }
  return decodeText(Buffer.concat(chunks)).text;
}

function writeLine(descriptor: number, text: string): void {
  for (let rest = Buffer.from(`${text}\n`); rest.length > 0; ) {
    try {
      rest = rest.subarray(writeSync(descriptor, rest));
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') return;
      waitForPipe();
    }
  }
}

/** The agent's pipe does not block, and is not ready yet. */
function waitForPipe(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
}

if (require.main === module) {
  const [, , id = '', flag, startFolder = process.cwd()] = process.argv;
  const respond = flag === DELIVER_FLAG ? deliver : answer;
  const { stdout, stderr, exitCode = 0 } = respond(toAgentId(id), readInput(), startFolder);
  if (stdout) writeLine(1, stdout);
  if (stderr) writeLine(2, stderr);
  process.exitCode = exitCode;
}
