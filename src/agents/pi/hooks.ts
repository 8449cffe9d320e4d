// pi has no command hooks. Each of ours is an extension.
import { checkPrelude, guardPrelude, resumePrelude } from '../common/plugin-text.js';
import { type HookFormat, readCommonCall } from '../hook-format.js';
import { shellTool, writeTool } from '../hook-tools.js';

const FOLDER = '.pi/extensions';
const TOOLS = {
  bash: shellTool('posix'),
  powershell: shellTool('powershell'),
  write: writeTool('path', 'content'),
  edit: writeTool('path'),
};

const GUARD = `
export default function (pi) {
  pi.on('tool_call', (event, context) => {
    // pi takes a path with an "@" in front for the same path.
    const input = typeof event.input?.path === 'string' ? { ...event.input, path: event.input.path.replace(/^@/, '') } : event.input;
    const reason = refusalOf(context.cwd, event.toolName, input);
    if (reason) return { block: true, reason };
  });
}
`;

const RESUME = `
// Every prompt needs the text, and one that stays the same keeps the prompt cache.
export default function (pi) {
  let text;
  for (const event of ['session_start', 'session_compact']) pi.on(event, () => void (text = undefined));
  pi.on('before_agent_start', (event, context) => {
    text ??= savedState(context.cwd);
    if (text) return { systemPrompt: event.systemPrompt + '\\n\\n' + text };
  });
}
`;

const CHECK = `
export default function (pi) {
  pi.on('agent_before_settle', (event, context) => {
    const content = newFaults(context.cwd);
    const message = { type: 'custom_message', customType: 'agentbrief-check', content, display: true };
    if (content) return { entries: [...event.entries, message], continue: true };
  });
}
`;

export const hooks: HookFormat = {
  agent: 'pi',
  isOptIn: true,
  file: {
    kind: 'own',
    folder: FOLDER,
    extension: '.js',
    texts: {
      'before-tool': (toRoot) => guardPrelude('pi', TOOLS, toRoot) + GUARD,
      'session-start': () => resumePrelude('pi') + RESUME,
      'turn-end': () => checkPrelude('pi') + CHECK,
    },
  },
  reachesSubfolders: false,
  followsLinks: true,
  consent: 'trust the project when asked',
  bypass: '--no-extensions, or -p in a project that is not trusted',
  tools: TOOLS,
  essentialTools: ['bash', 'write', 'edit'],
  readCall: readCommonCall,
  refuse: (reason) => ({ stderr: reason, exitCode: 2 }),
  pass: (warning) => ({ stderr: warning }),
  sessionStart: { maxBytes: 9000, runsAfterCompaction: true },
  continueTurn: (words) => ({ stdout: words }),
  teamRules: { settings: [], folders: [FOLDER] },
};
