import { parseJson } from '../../document/json.js';
import { childOf } from '../../workspace/paths.js';
import { DUMMY_KEY, eachIn, type Footprint, type ToolCall, type Wire, type WireLaunch } from '../wire.js';

const STREAMING = ['-p', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'];

const MEMORY_LABEL = "(user's auto-memory, persists across conversations):";
const projectSlug = (root: string): string => root.replace(/[^a-zA-Z0-9]/g, '-');

export const claudeWire: Wire = {
  command: 'claude',
  npmPackage: '@anthropic-ai/claude-code',
  protocol: 'anthropic',
  mayOpenWithSideJob: true,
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
  variables: {
    CLAUDE_CONFIG_DIR: 'path',
    CLAUDE_CODE_DISABLE_CLAUDE_MDS: 'switch',
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: 'switch',
  },
  takesAbsoluteImports: true,
  footprint({ folders, user, checkout, inCopy }): Footprint {
    const config = user.env.CLAUDE_CONFIG_DIR || childOf(user.home, '.claude');
    const memoryOf = (root: string): string => childOf(config, `projects/${projectSlug(root)}/memory/MEMORY.md`);
    return {
      userFolders: [config],
      settings: [
        ...eachIn([config, ...eachIn(folders, '.claude')], 'settings.json', 'settings.local.json'),
        ...eachIn([config, user.home], '.claude.json'),
      ],
      keys: [
        'claudeMdExcludes',
        'autoMemoryEnabled',
        'autoMemoryDirectory',
        'model',
        'env.CLAUDE_CODE_DISABLE_CLAUDE_MDS',
        'env.CLAUDE_CODE_DISABLE_AUTO_MEMORY',
        'pluginConfigs.agents-md@builtin',
        'enabledPlugins.agents-md@builtin',
        'projects.*.hasClaudeMdExternalIncludesApproved',
      ],
      runnable: [...eachIn(folders, '.mcp.json'), childOf(config, 'plugins')],
      moved: [[memoryOf(checkout), inCopy(memoryOf(inCopy(checkout)))]],
    };
  },
  unwrap: (text): string => (text.includes(MEMORY_LABEL) ? text.replace(/^> ?/gm, '') : text),
  dialogue: {
    lineFor: (content): string => JSON.stringify({ type: 'user', message: { role: 'user', content } }),
    endsTurn: (line): boolean => parseJson(line).value?.type === 'result',
  },
};
