import { childOf } from '../../workspace/paths.js';
import {
  DUMMY_KEY,
  eachIn,
  type Footprint,
  PROMPT,
  patchFor,
  type ToolCall,
  type Wire,
  type WireLaunch,
} from '../wire.js';

const CONTEXT_TOKENS = 2_000_000;

export const opencodeWire: Wire = {
  command: 'opencode',
  npmPackage: 'opencode-ai',
  protocol: 'chat',
  launch: ({ url, isLive, runsHooks, release = '1', model = 'mock-model' }): WireLaunch => ({
    // Without the flag, opencode 2 hands the session to a service that outlives it.
    args: ['run', ...(Number.parseInt(release, 10) > 1 ? ['--standalone'] : []), '--title', 'mock', PROMPT],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(configFor(url, model)),
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      npm_config_offline: 'true',
      ...(!isLive && !runsHooks && { OPENCODE_PURE: '1' }),
    },
  }),
  toolCall(action, offered): ToolCall {
    // opencode 2 renamed `filePath` to `path`.
    if ('read' in action) return { tool: 'read', input: { filePath: action.read, path: action.read } };
    if ('shell' in action) return { tool: 'bash', input: { command: action.shell, description: 'Run a command' } };
    if (offered.includes('apply_patch')) return { tool: 'apply_patch', input: { patchText: patchFor(action) } };
    if ('write' in action) return { tool: 'write', input: { filePath: action.write, content: action.content } };
    return { tool: 'edit', input: { filePath: action.edit, oldString: action.from, newString: action.to } };
  },
  compaction: { inputTokens: CONTEXT_TOKENS, idleCall: () => ({ tool: 'todowrite', input: { todos: [] } }) },
  variables: {
    XDG_CONFIG_HOME: 'path',
    OPENCODE_CONFIG: 'path',
    OPENCODE_CONFIG_DIR: 'path',
    OPENCODE_DISABLE_CLAUDE_CODE: 'switch',
    OPENCODE_DISABLE_CLAUDE_CODE_PROMPT: 'switch',
    OPENCODE_DISABLE_PROJECT_CONFIG: 'switch',
  },
  noteOnRelease: (release) =>
    Number.parseInt(release, 10) >= 2
      ? 'opencode 2 is a different program with other loading rules. Predictions describe opencode 1.'
      : undefined,
  footprint({ folders, user: { home, env } }): Footprint {
    const global = childOf(env.XDG_CONFIG_HOME || childOf(home, '.config'), 'opencode');
    const own = [global, childOf(home, '.opencode'), ...(env.OPENCODE_CONFIG_DIR ? [env.OPENCODE_CONFIG_DIR] : [])];
    const configFolders = [...own, ...eachIn(folders, '.opencode')];
    return {
      userFolders: [...own, childOf(home, '.claude')],
      settings: [
        ...eachIn([...configFolders, ...folders], 'opencode.json', 'opencode.jsonc'),
        childOf(global, 'config.json'),
        ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : []),
      ],
      keys: ['instructions'],
      runnable: eachIn(configFolders, 'plugin', 'plugins', 'tool', 'tools', 'package.json'),
    };
  },
  readsAbove: ['opencode.json', 'opencode.jsonc', '.opencode'],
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
