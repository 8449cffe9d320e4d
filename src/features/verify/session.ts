import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { applyEdits, modify } from 'jsonc-parser';
import type { Wire } from '../../agents/wire.js';
import type { Fields } from '../../document/data.js';
import { JSONC, parseJson } from '../../document/json.js';
import { childOf, parentOf } from '../../workspace/paths.js';
import { type ModelRequest, startMockServer } from './mock-server.js';
import { type ProcessResult, type Program, runProcess } from './process.js';
import { Script, type Step } from './script.js';

export interface SessionOptions {
  program: Program;
  cwd: string;
  /** Both are throw-away folders. */
  home: string;
  scratch: string;
  steps: readonly Step[];
  /** All that the agent gets besides its launch settings, over which it wins. It needs PATH. */
  env: Record<string, string>;
  timeoutMs: number;
  isLive?: boolean | undefined;
  runsHooks?: boolean | undefined;
  model?: string | undefined;
  release?: string | undefined;
  args?: readonly string[] | undefined;
  signal?: AbortSignal | undefined;
}

export interface Recording extends ProcessResult {
  /** The first request of the conversation, then the one that followed each step, then any that the agent added. */
  turns: ModelRequest[];
  /** With side jobs and requests for a summary. */
  requests: ModelRequest[];
  /** Whether every step was followed by a request. */
  isComplete: boolean;
}

/** Runs a real agent against a mock model that plays these steps. */
export async function recordSession(wire: Wire, options: SessionOptions): Promise<Recording> {
  const { program, cwd, home, scratch, steps, isLive = false, model, release, args = [], timeoutMs, signal } = options;
  const script = new Script(wire, steps);
  const server = await startMockServer(wire.protocol, (request) => script.answer(request));
  try {
    const willCompact = steps.some((step) => 'compact' in step);
    const launch = wire.launch({
      url: server.url,
      user: { home, env: options.env },
      isLive,
      runsHooks: options.runsHooks,
      willCompact,
      model,
      release,
    });
    const env = { ...ownFolders(home, scratch), PWD: cwd, ...launch.env, ...options.env };
    for (const { file, values } of launch.settings ?? []) addSettings(file, values);
    const converse = conversation(wire, script);
    const result = await runProcess([...program, ...launch.args, ...args], { cwd, env, timeoutMs, signal, converse });
    return { ...result, turns: script.turns, requests: server.requests, isComplete: script.isComplete };
  } finally {
    await server.close();
  }
}

/** The variables that keep a program's own files in throw-away folders. */
export function ownFolders(home: string, scratch: string): Record<string, string> {
  const temporary = childOf(scratch, 'tmp');
  for (const folder of [home, temporary]) mkdirSync(folder, { recursive: true });
  const appData = { APPDATA: childOf(home, 'AppData/Roaming'), LOCALAPPDATA: childOf(home, 'AppData/Local') };
  const onWindows = { USERPROFILE: home, TEMP: temporary, TMP: temporary, ...appData };
  return { HOME: home, TMPDIR: temporary, ...(process.platform === 'win32' && onWindows) };
}

/** A file that is broken stays as it is, so that the agent meets the fault. */
export function addSettings(file: string, values: Fields): void {
  let text = existsSync(file) ? readFileSync(file, 'utf8') : '{}';
  if (parseJson(text, JSONC).error !== undefined) return;
  for (const [key, value] of Object.entries(values)) text = applyEdits(text, modify(text, key.split('.'), value, {}));
  mkdirSync(parentOf(file), { recursive: true });
  rmSync(file, { force: true });
  writeFileSync(file, text);
}

function conversation({ dialogue }: Wire, script: Script): ((line?: string) => string | null | undefined) | undefined {
  if (!dialogue) return undefined;
  return (outputLine) => {
    if (outputLine !== undefined && !dialogue.endsTurn(outputLine)) return undefined;
    const prompt = script.nextPrompt();
    return prompt === undefined ? null : dialogue.lineFor(prompt);
  };
}
