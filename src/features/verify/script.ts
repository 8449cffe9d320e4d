import type { Action, ToolCall, Wire } from '../../agents/wire.js';
import { PROMPT } from '../../agents/wire.js';
import { AgentbriefError } from '../../text/errors.js';
import type { ModelRequest } from './mock-server.js';
import type { Reply } from './protocols/protocol.js';

export type Step = Action | ToolCall | { compact: true };

const DONE: Reply = { text: 'Done.' };
const SUMMARY: Reply = { text: '## Objective\n<summary>Done.</summary>' };

/** Plays the model's side of a session: one step for each request of the conversation. */
export class Script {
  /** The first request, then the one that followed each step, then any that the agent added. */
  readonly turns: ModelRequest[] = [];
  readonly #wire: Wire;
  readonly #steps: readonly Step[];
  readonly #prompts = [PROMPT];
  #compaction: 'asked' | 'summarising' | undefined;

  constructor(wire: Wire, steps: readonly Step[]) {
    if (!wire.compaction && steps.some((step) => 'compact' in step)) {
      throw new AgentbriefError(`${wire.command} cannot be made to compact`);
    }
    this.#wire = wire;
    this.#steps = steps;
  }

  get isComplete(): boolean {
    return this.turns.length > this.#steps.length;
  }

  /** What the user types once the agent has ended its turn. */
  nextPrompt(): string | undefined {
    if (this.#compaction === 'asked') this.#compaction = 'summarising';
    return this.#prompts.shift();
  }

  answer(request: ModelRequest): Reply {
    if (this.#compaction === 'summarising') {
      this.#compaction = undefined;
      return SUMMARY;
    }
    // A stop hook may prolong a turn that we have ended.
    if (this.#isSideJob(request) || this.#compaction === 'asked') return DONE;
    const step = this.#steps[this.turns.push(request) - 1];
    if (!step) return DONE;
    if ('compact' in step) return this.#compact(request);
    return 'tool' in step ? step : this.#wire.toolCall(step, request.tools);
  }

  /** A request for a title or the like offers no tools, where the conversation does. */
  #isSideJob({ tools }: ModelRequest): boolean {
    const [first] = this.turns;
    return tools.length === 0 && (first ? first.tools.length > 0 : Boolean(this.#wire.mayOpenWithSideJob));
  }

  #compact(request: ModelRequest): Reply {
    const { compaction } = this.#wire;
    if (compaction && 'inputTokens' in compaction) {
      this.#compaction = 'summarising';
      return { ...compaction.idleCall(request.tools), inputTokens: compaction.inputTokens };
    }
    this.#compaction = 'asked';
    this.#prompts.push(compaction?.prompt ?? '', PROMPT);
    return DONE;
  }
}
