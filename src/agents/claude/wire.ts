import { parseJson } from '../../document/json.js';
import { DUMMY_KEY, type ToolCall, type Wire, type WireLaunch } from '../wire.js';

const STREAMING = ['-p', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'];

export const claudeWire: Wire = {
  command: 'claude',
  npmPackage: '@anthropic-ai/claude-code',
  protocol: 'anthropic',
  launch: ({ url, isLive, model }): WireLaunch => ({
    args: [
      ...STREAMING,
      ...(model ? ['--model', model] : []),
      ...(isLive ? [] : ['--strict-mcp-config', '--settings', '{"disableAllHooks":true}']),
      ...['--allowedTools', isLive ? 'Read,Write,Edit,NotebookEdit,Bash' : 'Read'],
    ],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    },
  }),
  toolCall(action): ToolCall {
    if ('read' in action) return { tool: 'Read', input: { file_path: action.read } };
    if ('shell' in action) return { tool: 'Bash', input: { command: action.shell } };
    if ('write' in action) return { tool: 'Write', input: { file_path: action.write, content: action.content } };
    return { tool: 'Edit', input: { file_path: action.edit, old_string: action.from, new_string: action.to } };
  },
  compaction: { prompt: '/compact' },
  dialogue: {
    lineFor: (content): string => JSON.stringify({ type: 'user', message: { role: 'user', content } }),
    endsTurn: (line): boolean => parseJson(line).value?.type === 'result',
  },
};
