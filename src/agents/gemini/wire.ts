import { childOf } from '../../workspace/paths.js';
import type { User } from '../../workspace/workspace.js';
import { DUMMY_KEY, eachIn, type Footprint, PROMPT, type ToolCall, type Wire, type WireLaunch } from '../wire.js';

const SETTINGS = {
  'security.auth.selectedType': 'gemini-api-key',
  'general.enableAutoUpdate': false,
  'general.enableAutoUpdateNotification': false,
  'privacy.usageStatisticsEnabled': false,
  'telemetry.enabled': false,
};

const DISCOVERED = '--- Newly Discovered Project Context ---';
// Between these tags, and only there, "<" and ">" are escaped.
const HOOK_CONTEXT = /<hook_context>([^<]*)<\/hook_context>\s*$/;
const IMPORT_NOTE = /<!-- (?:Imported|End of import) from: \S+ -->/g;

export const geminiWire: Wire = {
  command: 'gemini',
  npmPackage: '@google/gemini-cli',
  protocol: 'google',
  launch: ({ url, user, isLive, runsHooks = false, model = 'gemini-2.5-pro' }): WireLaunch => ({
    args: ['-p', PROMPT, '-m', model, ...(isLive ? ['--yolo'] : [])],
    env: {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: DUMMY_KEY,
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    },
    settings: [
      {
        file: childOf(userFolderOf(user), 'settings.json'),
        values: { ...SETTINGS, 'hooksConfig.enabled': isLive || runsHooks },
      },
    ],
  }),
  toolCall(action): ToolCall {
    if ('read' in action) return { tool: 'read_file', input: { file_path: action.read } };
    if ('shell' in action) return { tool: 'run_shell_command', input: { command: action.shell } };
    if ('write' in action) return { tool: 'write_file', input: { file_path: action.write, content: action.content } };
    const change = { old_string: action.from, new_string: action.to, instruction: 'Replace the text.' };
    return { tool: 'replace', input: { file_path: action.edit, ...change } };
  },
  variables: { GEMINI_CLI_HOME: 'path' },
  takesAbsoluteImports: true,
  footprint({ folders, user, list }): Footprint {
    const home = userFolderOf(user);
    const configFolders = [home, ...eachIn(folders, '.gemini')];
    const extensions = list(childOf(home, 'extensions'));
    return {
      userFolders: [home, ...extensions],
      settings: [
        ...eachIn(configFolders, 'settings.json'),
        childOf(home, 'projects.json'),
        ...eachIn(extensions, 'gemini-extension.json'),
      ],
      keys: ['context', 'contextFileName', 'projects', 'name', 'version'],
      runnable: [
        ...eachIn([...configFolders, ...extensions], 'agents', 'policies'),
        ...eachIn(extensions, 'hooks', '.gemini-extension-install.json'),
      ],
    };
  },
  unwrap(text, role): string {
    // A tool's result opens with the file that was read.
    const [own = '', fromHook = ''] = role === 'tool' ? text.split(HOOK_CONTEXT) : [text];
    const added = role === 'tool' ? own.split(DISCOVERED).slice(1).join(DISCOVERED) : own;
    return `${added}${fromHook && `\n${fromHook}`}`
      .replaceAll('&lt;', '<')
      .replaceAll('&gt;', '>')
      .replace(IMPORT_NOTE, '\n');
  },
};

function userFolderOf({ home, env }: User): string {
  return childOf(env.GEMINI_CLI_HOME || home, '.gemini');
}
