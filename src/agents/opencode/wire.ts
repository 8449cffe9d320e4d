import { DUMMY_KEY, PROMPT, patchFor, type ToolCall, type Wire, type WireLaunch } from '../wire.js';

const CONTEXT_TOKENS = 2_000_000;

export const opencodeWire: Wire = {
  command: 'opencode',
  npmPackage: 'opencode-ai',
  protocol: 'chat',
  launch: ({ url, isLive, model = 'mock-model' }): WireLaunch => ({
    args: ['run', '--title', 'mock', PROMPT],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(configFor(url, model)),
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      npm_config_offline: 'true',
      ...(!isLive && { OPENCODE_PURE: '1' }),
    },
  }),
  toolCall(action, offered): ToolCall {
    if ('read' in action) return { tool: 'read', input: { filePath: action.read } };
    if ('shell' in action) return { tool: 'bash', input: { command: action.shell, description: 'Run a command' } };
    if (offered.includes('apply_patch')) return { tool: 'apply_patch', input: { patchText: patchFor(action) } };
    if ('write' in action) return { tool: 'write', input: { filePath: action.write, content: action.content } };
    return { tool: 'edit', input: { filePath: action.edit, oldString: action.from, newString: action.to } };
  },
  compaction: { inputTokens: CONTEXT_TOKENS, idleCall: () => ({ tool: 'todowrite', input: { todos: [] } }) },
};

function configFor(url: string, model: string): object {
  return {
    model: `mock/${model}`,
    enabled_providers: ['mock'],
    provider: {
      mock: {
        npm: '@ai-sdk/openai-compatible',
        options: { baseURL: `${url}/v1`, apiKey: DUMMY_KEY },
        models: { [model]: { tool_call: true, limit: { context: CONTEXT_TOKENS, output: 8000 } } },
      },
    },
    share: 'disabled',
    snapshot: false,
    lsp: false,
    permission: { external_directory: 'allow' },
  };
}
