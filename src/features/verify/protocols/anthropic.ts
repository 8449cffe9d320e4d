import { asEvents, asJson, type HttpReply, namesIn, objectsIn, type Part, type Protocol, partsOf } from './protocol.js';

/** Anthropic's Messages API. */
export const anthropic: Protocol = {
  serves: (path) => path.endsWith('/messages'),
  parse: (body) => ({
    parts: [
      ...partsOf('system', body.system),
      ...objectsIn(body.messages).flatMap(({ role, content }) => messageParts(role, content)),
    ],
    tools: namesIn(body.tools, 'name'),
  }),
  encode(reply, { id, body }): HttpReply {
    const usage = { input_tokens: reply.inputTokens ?? 1, output_tokens: 1 };
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: body.model, usage };
    const isText = 'text' in reply;
    const stop = { stop_reason: isText ? 'end_turn' : 'tool_use', stop_sequence: null };
    const block = isText
      ? { type: 'text', text: reply.text }
      : { type: 'tool_use', id: `toolu_${id}`, name: reply.tool, input: reply.input };
    if (!body.stream) return asJson({ ...message, ...stop, content: [block] });
    const delta = isText
      ? { type: 'text_delta', text: reply.text }
      : { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) };
    return asEvents([
      { type: 'message_start', message: { ...message, content: [] } },
      {
        type: 'content_block_start',
        index: 0,
        content_block: { ...block, ...(isText ? { text: '' } : { input: {} }) },
      },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: stop, usage },
      { type: 'message_stop' },
    ]);
  },
};

function messageParts(role: unknown, content: unknown): Part[] {
  if (!Array.isArray(content)) return partsOf(role, content);
  return objectsIn(content).flatMap((block) =>
    block.type === 'tool_result' ? partsOf('tool', block.content) : partsOf(role, [block]),
  );
}
