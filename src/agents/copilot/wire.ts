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

const IMPORT_TAG = /<\/?imported_custom_instruction(?: source="[^"]*")?>/g;
const REPEAT_TAG = /\n\n<imported_custom_instruction source="[^"]*" skipped="[^"]*" \/>/g;
const ENTITIES = new Map(Object.entries({ quot: '"', apos: "'", lt: '<', gt: '>', amp: '&' }));

export const copilotWire: Wire = {
  command: 'copilot',
  npmPackage: '@github/copilot',
  protocol: 'chat',
  mayOpenWithSideJob: true,
  launch: ({ url, isLive, model = 'mock-model' }): WireLaunch => ({
    args: [
      ...['-p', PROMPT, '--stream', 'off', '--allow-all-tools', '--allow-all-paths'],
      ...(isLive ? ['--trust-folder'] : ['--disable-builtin-mcps']),
    ],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
      COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '2000000',
      COPILOT_MODEL: model,
      ...(isLive && { GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: 'true' }),
    },
  }),
  toolCall(action, offered): ToolCall {
    if ('read' in action) return { tool: 'view', input: { path: action.read } };
    if ('shell' in action) return { tool: 'bash', input: { command: action.shell, description: 'Run a command' } };
    if (offered.includes('apply_patch')) return { tool: 'apply_patch', input: patchFor(action) };
    if ('write' in action) return { tool: 'create', input: { path: action.write, file_text: action.content } };
    return { tool: 'edit', input: { path: action.edit, old_str: action.from, new_str: action.to } };
  },
  variables: { COPILOT_HOME: 'path', COPILOT_CUSTOM_INSTRUCTIONS_DIRS: 'paths' },
  cacheVariable: 'COPILOT_PKG_CACHE_HOME',
  footprint({ folders, user }): Footprint {
    const home = user.env.COPILOT_HOME || childOf(user.home, '.copilot');
    return {
      userFolders: [home],
      settings: eachIn(folders, '.claude/settings.json', '.claude/settings.local.json'),
      keys: [],
      runnable: [
        ...eachIn([home, ...eachIn(folders, '.github')], 'hooks', 'extensions', 'copilot', 'mcp.json', 'lsp.json'),
        ...eachIn([home], 'config.json', 'settings.json', 'mcp-config.json', 'lsp-config.json', 'installed-plugins'),
        ...eachIn(folders, '.mcp.json', '.vscode/mcp.json'),
      ],
    };
  },
  unwrap(text, role): string {
    if (role === 'tool') return '';
    const decode = (entity: string, name: string): string => ENTITIES.get(name) ?? entity;
    const plain = role === 'user' ? text.replace(/&(\w+);/g, decode) : text;
    return plain.replace(REPEAT_TAG, '').replace(IMPORT_TAG, '\n');
  },
};
