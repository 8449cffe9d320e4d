import type { ToolCall } from '../../../agents/wire.js';
import { fieldAt } from '../../../document/data.js';
import { asEvents, asJson, type HttpReply, objectsIn, type Protocol, partsOf } from './protocol.js';

/** OpenAI's Chat Completions API. */
export const chat: Protocol = {
  serves: (path) => path.endsWith('/chat/completions'),
  parse: (body) => ({
    parts: objectsIn(body.messages).flatMap(({ role, content }) => partsOf(role, content)),
    tools: objectsIn(body.tools).map((tool) => String(fieldAt(tool, String(tool.type), 'name'))),
  }),
  encode(reply, { id, body }): HttpReply {
    const tokens = reply.inputTokens ?? 1;
    const usage = { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 };
    const completion = { id: `chatcmpl-${id}`, created: 1, model: body.model, usage };
    const isText = 'text' in reply;
    const choice = { index: 0, finish_reason: isText ? 'stop' : 'tool_calls' };
    const message = {
      role: 'assistant',
      ...(isText ? { content: reply.text } : { content: null, tool_calls: [callFor(reply, id)] }),
    };
    if (!body.stream) return asJson({ ...completion, object: 'chat.completion', choices: [{ ...choice, message }] });
    const chunk = { ...completion, object: 'chat.completion.chunk', choices: [{ ...choice, delta: message }] };
    return asEvents([chunk], 'data: [DONE]\n\n');
  },
};

function callFor({ tool: name, input }: ToolCall, id: string): object {
  const call = { index: 0, id: `call_${id}` };
  return typeof input === 'string'
    ? { ...call, type: 'custom', custom: { name, input } }
    : { ...call, type: 'function', function: { name, arguments: JSON.stringify(input) } };
}
