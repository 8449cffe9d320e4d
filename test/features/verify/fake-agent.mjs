// Stands in for opencode 1 at the root of a repository. The test says how it behaves in BEHAVIOUR, beside this file.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const here = dirname(process.argv[1]);
const behaviour = JSON.parse(readFileSync(join(here, 'BEHAVIOUR'), 'utf8'));
const { version = '1.19.5', sends = ['AGENTS.md'], keepsBytes, hangs, fails } = behaviour;

if (process.argv.includes('--version')) {
  console.log(`opencode v${version}`);
  process.exit();
}
const helper = hangs && spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' });
const seen = { pids: [process.pid, helper?.pid], env: process.env, cwd: process.cwd(), files: readdirSync('.') };
writeFileSync(join(here, 'SEEN'), JSON.stringify(seen));
writeFileSync('litter', '');
if (fails !== undefined) {
  console.error(fails);
  process.exit(fails ? 3 : 0);
}

const wrapped = (path) => `Instructions from: ${path}\n${readFileSync(path).subarray(0, keepsBytes)}`;
const { baseURL } = JSON.parse(process.env.OPENCODE_CONFIG_CONTENT).provider.mock.options;
const messages = [{ role: 'system', content: ['You are an agent.', ...sends.map(wrapped)].join('\n') }];
while (!hangs) {
  const body = JSON.stringify({ messages, tools: [{ type: 'function', function: { name: 'read' } }] });
  const reply = await (await fetch(`${baseURL}/chat/completions`, { method: 'POST', body })).json();
  const call = reply.choices[0].message.tool_calls?.[0];
  if (!call) break;
  const nested = join(dirname(JSON.parse(call.function.arguments).filePath), 'AGENTS.md');
  messages.push({ role: 'tool', content: existsSync(nested) ? wrapped(nested) : '' });
}
