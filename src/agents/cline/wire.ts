import { childOf } from '../../workspace/paths.js';
import type { User } from '../../workspace/workspace.js';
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

const PROVIDER = 'openai-compatible';
// Its default for a prompt is a mode with fewer tools and no skills, and it gives up after three refused calls.
const OPTIONS = ['--act', '--auto-approve', 'true', '--compaction', 'off', '--retries', '50'];

export const clineWire: Wire = {
  command: 'cline',
  npmPackage: 'cline',
  protocol: 'chat',
  launch({ url, user, model = 'mock-model' }): WireLaunch {
    const folder = childOf(userFolderOf(user), 'data/settings');
    const settings = { provider: PROVIDER, apiKey: DUMMY_KEY, model, baseUrl: `${url}/v1` };
    const provider = { settings, updatedAt: new Date(0).toISOString(), tokenSource: 'manual' };
    return {
      args: [...OPTIONS, '--provider', PROVIDER, PROMPT],
      // By default it hands the session to a service that outlives it.
      env: { CLINE_SESSION_BACKEND_MODE: 'local', CLINE_NO_AUTO_UPDATE: '1' },
      settings: [
        { file: childOf(folder, 'providers.json'), values: { version: 1, [`providers.${PROVIDER}`]: provider } },
        { file: childOf(folder, 'global-settings.json'), values: { telemetryOptOut: true, autoUpdateEnabled: false } },
      ],
    };
  },
  toolCall(action, offered): ToolCall {
    if ('read' in action) return { tool: 'read_files', input: { files: [{ path: action.read }] } };
    if ('shell' in action) return { tool: 'run_commands', input: { commands: [action.shell] } };
    if (offered.includes('apply_patch')) return { tool: 'apply_patch', input: { input: patchFor(action) } };
    if ('write' in action) return { tool: 'editor', input: { path: action.write, new_text: action.content } };
    return { tool: 'editor', input: { path: action.edit, old_text: action.from, new_text: action.to } };
  },
  variables: { CLINE_DIR: 'path' },
  footprint({ folders, user }): Footprint {
    const own = [userFolderOf(user), childOf(user.home, 'Documents/Cline'), childOf(user.home, '.agents')];
    return {
      userFolders: [...own, childOf(user.home, 'Cline')],
      settings: [],
      keys: [],
      runnable: [
        ...eachIn(
          [...own, ...eachIn(folders, '.cline', '.clinerules')],
          'hooks',
          'Hooks',
          'plugins',
          'Plugins',
          'cron',
        ),
        childOf(userFolderOf(user), 'data'),
      ],
    };
  },
  unwrap: (text, role): string => (role === 'tool' ? '' : text),
};

function userFolderOf({ home, env }: User): string {
  return env.CLINE_DIR || childOf(home, '.cline');
}
