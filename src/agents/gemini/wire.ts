import { childOf } from '../../workspace/paths.js';
import { DUMMY_KEY, PROMPT, type ToolCall, type Wire, type WireLaunch } from '../wire.js';

const SETTINGS = {
  'security.auth.selectedType': 'gemini-api-key',
  'general.enableAutoUpdate': false,
  'general.enableAutoUpdateNotification': false,
  'privacy.usageStatisticsEnabled': false,
  'telemetry.enabled': false,
};

export const geminiWire: Wire = {
  command: 'gemini',
  npmPackage: '@google/gemini-cli',
  protocol: 'gemini',
  launch: ({ url, user, isLive, model = 'gemini-2.5-pro' }): WireLaunch => ({
    args: ['-p', PROMPT, '-m', model, ...(isLive ? ['--yolo'] : [])],
    env: {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: DUMMY_KEY,
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    },
    settings: {
      file: childOf(user.env.GEMINI_CLI_HOME || user.home, '.gemini/settings.json'),
      values: { ...SETTINGS, 'hooksConfig.enabled': isLive },
    },
  }),
  toolCall(action): ToolCall {
    if ('read' in action) return { tool: 'read_file', input: { file_path: action.read } };
    if ('shell' in action) return { tool: 'run_shell_command', input: { command: action.shell } };
    if ('write' in action) return { tool: 'write_file', input: { file_path: action.write, content: action.content } };
    const change = { old_string: action.from, new_string: action.to, instruction: 'Replace the text.' };
    return { tool: 'replace', input: { file_path: action.edit, ...change } };
  },
};
