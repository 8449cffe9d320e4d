import { asEvents, type HttpReply, namesIn, objectsIn, type Protocol, partsOf, type Reply } from './protocol.js';

/** OpenAI's Responses API, streamed. */
export const responses: Protocol = {
  serves: (path) => path.endsWith('/responses'),
  parse: (body) => ({
    parts: [
      ...partsOf('system', body.instructions),
      ...objectsIn(body.input).flatMap((item) =>
        'output' in item ? partsOf('tool', item.output) : partsOf(item.role, item.content),
      ),
    ],
    tools: [body, ...objectsIn(body.input)].flatMap(({ tools }) => namesIn(tools, 'name')),
  }),
  encode(reply, { id }): HttpReply {
    const tokens = reply.inputTokens ?? 1;
    const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
    return asEvents([
      { type: 'response.output_item.done', item: itemFor(reply, id) },
      { type: 'response.completed', response: { id: `resp_${id}`, usage } },
    ]);
  },
};

function itemFor(reply: Reply, id: string): object {
  if ('text' in reply)
    return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: reply.text }] };
  const call = { call_id: `call_${id}`, name: reply.tool };
  return typeof reply.input === 'string'
    ? { ...call, type: 'custom_tool_call', input: reply.input }
    : { ...call, type: 'function_call', arguments: JSON.stringify(reply.input) };
}
