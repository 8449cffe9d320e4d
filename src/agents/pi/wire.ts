import { childOf } from '../../workspace/paths.js';
import type { User } from '../../workspace/workspace.js';
import { DUMMY_KEY, eachIn, type Footprint, PROMPT, type ToolCall, type Wire, type WireLaunch } from '../wire.js';

export const piWire: Wire = {
  command: 'pi',
  npmPackage: '@earendil-works/pi-coding-agent',
  protocol: 'chat',
  launch({ url, user, isLive, model = 'mock-model' }): WireLaunch {
    const models = [{ id: model, contextWindow: 2_000_000 }];
    const provider = { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: DUMMY_KEY, models };
    return {
      args: [
        ...['--provider', 'mock', '--model', model, '--no-session', '--approve'],
        ...(isLive ? [] : ['--no-extensions']),
        ...['-p', PROMPT],
      ],
      env: { PI_OFFLINE: '1', PI_TELEMETRY: '0', PI_SKIP_VERSION_CHECK: '1' },
      settings: [{ file: childOf(userFolderOf(user), 'models.json'), values: { 'providers.mock': provider } }],
    };
  },
  toolCall(action): ToolCall {
    if ('read' in action) return { tool: 'read', input: { path: action.read } };
    if ('shell' in action) return { tool: 'bash', input: { command: action.shell } };
    if ('write' in action) return { tool: 'write', input: { path: action.write, content: action.content } };
    return { tool: 'edit', input: { path: action.edit, edits: [{ oldText: action.from, newText: action.to }] } };
  },
  variables: { PI_CODING_AGENT_DIR: 'path' },
  footprint({ folders, user }): Footprint {
    const own = [userFolderOf(user), ...eachIn(folders, '.pi')];
    return {
      userFolders: [userFolderOf(user)],
      settings: [],
      keys: [],
      runnable: eachIn(own, 'extensions', 'settings.json', 'mcp.json', 'models.json'),
    };
  },
  unwrap: (text, role): string => (role === 'tool' ? '' : text),
};

function userFolderOf({ home, env }: User): string {
  return env.PI_CODING_AGENT_DIR || childOf(home, '.pi/agent');
}
