import { type Fields, fieldAt, isFields } from '../../../document/data.js';
import { asEvents, asJson, type HttpReply, namesIn, objectsIn, type Part, type Protocol, partsOf } from './protocol.js';

/** Google's Gemini API. */
export const google: Protocol = {
  serves: (path) => /:(?:streamG|g)enerateContent$/.test(path),
  parse: (body) => ({
    parts: [
      ...partsOf('system', fieldAt(body, 'systemInstruction', 'parts')),
      ...objectsIn(body.contents).flatMap(({ role, parts }) => objectsIn(parts).flatMap((part) => partOf(role, part))),
    ],
    tools: objectsIn(body.tools).flatMap((group) => namesIn(group.functionDeclarations, 'name')),
  }),
  encode(reply, { path }): HttpReply {
    const part = 'text' in reply ? { text: reply.text } : { functionCall: { name: reply.tool, args: reply.input } };
    const tokens = reply.inputTokens ?? 1;
    const response = {
      candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: tokens, candidatesTokenCount: 1, totalTokenCount: tokens + 1 },
    };
    return path.includes(':stream') ? asEvents([response]) : asJson(response);
  },
};

function partOf(role: unknown, part: Fields): Part[] {
  const result = fieldAt(part, 'functionResponse', 'response');
  if (!isFields(result)) return partsOf(role === 'model' ? 'assistant' : role, [part]);
  const text = result.output ?? result.error;
  return partsOf('tool', typeof text === 'string' ? text : JSON.stringify(result));
}
