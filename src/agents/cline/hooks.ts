// Cline's hook scripts must bear their event's name, which a team's own may have taken. So each of ours is a plugin.
import { type Fields, isFields } from '../../document/data.js';
import { guardPrelude, resumePrelude } from '../common/plugin-text.js';
import { HOOK_EVENTS, type HookFormat, readCommonCall } from '../hook-format.js';
import { type Action, editTool, patchTool, shellTool, writeTool } from '../hook-tools.js';

const FOLDER = '.cline/plugins';
const shell = shellTool('native');
const TOOLS = {
  run_commands: ({ commands, command }: Fields): Action[] =>
    [commands ?? command].flat().flatMap((one) => shell({ command: isFields(one) ? wordsOf(one) : one })),
  editor: (input: Fields): Action[] =>
    (input.old_text
      ? editTool('path', 'old_text', 'new_text')
      : writeTool('path', input.insert_line ? '' : 'new_text'))(input),
  apply_patch: patchTool('input command'),
};

function wordsOf({ command, args }: Fields): unknown {
  return Array.isArray(args) ? [command, ...args] : command;
}

function plugin(label: string, capability: string, members: string): string {
  return `
export default {
  name: '${label}',
  manifest: { capabilities: ['${capability}'] },
${members}
};
`;
}

const GUARD = `  hooks: {
    beforeTool({ toolCall, input }) {
      const fields = Array.isArray(input) ? { commands: input } : input;
      let appendContext;
      const reason = refusalOf(process.cwd(), toolCall.toolName, fields, (warning) => (appendContext = warning));
      if (reason) return { skip: true, reason };
      if (appendContext) return { appendContext };
    },
  },`;

const RESUME = `  setup(api, context) {
    const content = savedState(context?.workspaceInfo?.rootPath);
    if (content) api.registerRule({ id: 'agentbrief-saved-task', content });
  },`;

export const hooks: HookFormat = {
  agent: 'cline',
  isOptIn: true,
  file: {
    kind: 'own',
    folder: FOLDER,
    extension: '.js',
    texts: {
      'before-tool': (toRoot) =>
        guardPrelude('cline', TOOLS, toRoot) + plugin(HOOK_EVENTS['before-tool'].label, 'hooks', GUARD),
      'session-start': () => resumePrelude('cline') + plugin(HOOK_EVENTS['session-start'].label, 'rules', RESUME),
      'turn-end': undefined,
    },
  },
  reachesSubfolders: false,
  followsLinks: true,
  tools: TOOLS,
  essentialTools: ['run_commands', 'editor'],
  readCall: readCommonCall,
  refuse: (reason) => ({ stderr: reason, exitCode: 2 }),
  pass: (warning) => ({ stderr: warning }),
  sessionStart: { maxBytes: 9000, runsAfterCompaction: false },
  continueTurn: undefined,
  teamRules: { settings: [], folders: [FOLDER, '.cline/hooks', '.clinerules/hooks'] },
};
