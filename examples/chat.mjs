// A small chat agent that follows a project's AGENTS.md files. Start it in the project's folder.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { createInterface } from 'node:readline';
import { createAgentsSession } from 'agentbrief/harness';

/** @import { MessageParam, Tool, ToolResultBlockParam, ToolUseBlock } from '@anthropic-ai/sdk/resources/messages' */

const MODEL = process.env.ANTHROPIC_MODEL ?? 'claude-sonnet-5-6';
const MAX_READ_BYTES = 200_000;

/** @type {Tool} */
const READ_FILE = {
  name: 'read_file',
  description: 'Read a text file of the project.',
  input_schema: { type: 'object', properties: { path: { type: 'string' } }, required: ['path'] },
};

if (!process.env.ANTHROPIC_API_KEY) quit('This example needs an Anthropic API key. Set ANTHROPIC_API_KEY.');
const sdk = await import('@anthropic-ai/sdk').catch(() => quit('This example needs: npm install @anthropic-ai/sdk'));
const client = new sdk.Anthropic();
const session = openSession();

/** @type {MessageParam[]} */
let history = [];

/** @type {Map<string, () => string>} */
const commands = new Map([
  ['/context', describeContext],
  ['/reload-context', () => (session.reload() ? 'The context was reloaded.' : 'Nothing has changed.')],
  ['/clear', clear],
]);

console.log(`Commands: ${[...commands.keys()].join(', ')}. Ctrl+D ends the chat.`);
process.stdout.write('> ');
for await (const line of createInterface({ input: process.stdin })) {
  await respond(line.trim()).catch((error) => console.error(`error: ${messageOf(error)}`));
  process.stdout.write('> ');
}

function openSession() {
  try {
    return createAgentsSession({
      walkUp: true,
      maxBytes: 32_768,
      onWarning: ({ message }) => console.error(`warning: ${message}`),
    });
  } catch (error) {
    return quit(messageOf(error));
  }
}

/** @param {string} line */
async function respond(line) {
  if (line.startsWith('/')) console.log(commands.get(line)?.() ?? `There is no command ${line}.`);
  else if (line) await chat(line);
}

/** @param {string} question */
async function chat(question) {
  history.push({ role: 'user', content: question });
  for (;;) {
    const { content } = await client.messages.create({
      model: MODEL,
      max_tokens: 4096,
      tools: [READ_FILE],
      // The same bytes on every turn, so all up to this breakpoint can come from the cache.
      system: [
        { type: 'text', text: `You are a coding assistant.${session.prompt}`, cache_control: { type: 'ephemeral' } },
      ],
      messages: history,
    });
    if (content.length > 0) history.push({ role: 'assistant', content });
    for (const block of content) if (block.type === 'text') console.log(block.text);
    const calls = content.filter((block) => block.type === 'tool_use');
    if (calls.length === 0) return;
    history.push({ role: 'user', content: calls.map(readFile) });
  }
}

/** @type {(call: ToolUseBlock) => ToolResultBlockParam} */
function readFile({ id, input }) {
  try {
    const path = realpathSync(/** @type {{ path: string }} */ (input).path);
    const inside = relative(realpathSync('.'), path);
    if (isAbsolute(inside) || inside.split(sep)[0] === '..') throw new Error('that is outside the working folder');
    if (statSync(path).size > MAX_READ_BYTES) throw new Error(`that file is over ${MAX_READ_BYTES} bytes`);
    // Nested instructions travel with the result, which leaves the system prompt and its cache alone.
    return { type: 'tool_result', tool_use_id: id, content: readFileSync(path, 'utf8') + session.afterRead(path) };
  } catch (error) {
    return { type: 'tool_result', tool_use_id: id, content: messageOf(error), is_error: true };
  }
}

function describeContext() {
  const lines = session.files.map(({ path, bytes, tokens, truncated }) => {
    return `${path}: ${bytes} bytes, about ${tokens} tokens${truncated ? `, cut at line ${truncated.line}` : ''}`;
  });
  return lines.join('\n') || 'No instruction file is loaded.';
}

function clear() {
  history = [];
  session.clear();
  return 'The conversation was cleared.';
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @type {(message: string) => never} */
function quit(message) {
  console.error(message);
  process.exit(2);
}
