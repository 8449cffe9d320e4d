import { readdirSync, statSync } from 'node:fs';
import { RULE_PLACES } from '../../../agents/hook-delivery/places.js';
import { type FoundRule, type RuleFormats, rulesIn } from '../../../agents/hook-delivery/rules.js';
import { Sender } from '../../../agents/hook-delivery/sender.js';
import { type Answer, RULES_SCRIPT } from '../../../agents/hook-format.js';
import type { AgentId } from '../../../agents/ids.js';
import { hookFormatOf } from '../../../agents/installed-hooks.js';
import type { Scope } from '../../../agents/rule-scope.js';
import { fieldAt, isFields } from '../../../document/data.js';
import { remembered } from '../../../text/collections.js';
import { AgentbriefError, causeOf } from '../../../text/errors.js';
import { printableLine } from '../../../text/printable.js';
import { childOf, isInside } from '../../../workspace/paths.js';
import type { Source, SourceFile } from '../../../workspace/source.js';
import type { Surroundings } from '../answer.js';
import { toCall } from '../call.js';
import { openDisk, realPathOf } from '../disk.js';
import { nameFor, readState, SessionState, stateFolder, writeState } from './state.js';
import { touchedBy } from './touched.js';

const TIME_LIMIT_MS = 5000;

/** What to add to a finished tool call, given as the JSON that `agent` sends. `cwd` is its start folder. It never fails. */
export function deliveryFor(agent: AgentId, json: string, surroundings: Surroundings): Answer {
  try {
    return decide(agent, json, surroundings);
  } catch (error) {
    return { stderr: `agentbrief: no instructions were added to this call: ${printableLine(causeOf(error))}` };
  }
}

function decide(agent: AgentId, json: string, { root, cwd, user }: Surroundings): Answer {
  const hooks = hookFormatOf(agent);
  const format = hooks.delivery;
  const payload: unknown = JSON.parse(json);
  if (!format) throw new AgentbriefError(`${agent} takes none from a hook`);
  if (!isFields(payload)) throw new AgentbriefError('the agent sent no JSON object');
  const folder = stateFolder();
  // A subagent has a context of its own.
  const sent = new SessionState(folder, JSON.stringify([root, agent, payload.session_id, payload.agent_id]));
  const { compaction } = format;
  if ('event' in compaction) {
    if (payload.hook_event_name === compaction.event) {
      sent.forget();
      return {};
    }
  } else if (sent.hasGained(String(payload.transcript_path ?? ''), compaction.transcriptMark)) sent.forget();

  const workspace = openDisk(root, user).through((source) => confined(source, root));
  const call = toCall({ ...hooks, tools: { ...hooks.tools, ...format.readTools } }, payload, cwd);
  const scopes = new ScopeCache(folder, childOf(root, RULES_SCRIPT));
  const sender = new Sender({
    agent,
    format,
    workspace,
    startFolder: realPathOf(workspace, cwd),
    rulesIn: (at): FoundRule[] => rulesIn(workspace, at, scopes),
    sent,
    isFirstLoad: format.loadsOnce ? (key): boolean => sent.isFirstLoad(key) : undefined,
  });
  const { text } = sender.send({
    paths: touchedBy(call, workspace),
    isLoading: format.loadingTools.includes(String(payload.tool_name)),
    resultBytes: sizeOf(fieldAt(payload, 'tool_response', 'llmContent')),
  });
  scopes.save();
  return text ? format.answer(text) : {};
}

function sizeOf(result: unknown): number {
  return typeof result === 'string' ? Buffer.byteLength(result) : 0;
}

function confined(source: Source, root: string): Source {
  const deadline = Date.now() + TIME_LIMIT_MS;
  return {
    kindOf: (path) => source.kindOf(path),
    linkTarget: (path) => source.linkTarget(path),
    // Not the source's own listing, whose first use costs a twentieth of a call.
    list(folder): string[] {
      if (Date.now() >= deadline) throw new AgentbriefError('it takes too long to follow');
      return isInside(folder, root) ? readdirSync(folder) : [];
    },
    read(path): SourceFile {
      if (!isInside(path, root)) throw new AgentbriefError('it lies outside the repository');
      return source.read(path);
    },
  };
}

/** Parsing costs more than all the rest, so each front matter is parsed once, and known by its text from then on. */
class ScopeCache implements RuleFormats {
  readonly places = RULE_PLACES;
  readonly #script: string;
  readonly #file: string;
  #known: Map<string, Scope | null> | undefined;
  #hasGrown = false;

  constructor(folder: string, script: string) {
    this.#script = script;
    this.#file = childOf(folder, nameFor(`${script} ${statSync(script, { throwIfNoEntry: false })?.mtimeMs}`));
  }

  scopeOf(owner: AgentId, head: string): Scope | null {
    this.#known ??= new Map(readState<[string, Scope | null][]>(this.#file));
    return remembered(this.#known, `${owner} ${head}`, () => {
      this.#hasGrown = true;
      const { createRequire } = require('node:module') as typeof import('node:module');
      return (createRequire(this.#script)(this.#script) as RuleFormats).scopeOf(owner, head);
    });
  }

  save(): void {
    if (this.#hasGrown) writeState(this.#file, [...(this.#known ?? [])]);
  }
}
