import { stringify } from 'smol-toml';
import { childOf } from '../../workspace/paths.js';
import {
  type Action,
  DUMMY_KEY,
  eachIn,
  type Footprint,
  PROMPT,
  patchFor,
  type ToolCall,
  type Wire,
  type WireLaunch,
} from '../wire.js';

const COMPACT_AT = 150_000;

const QUIET = [
  'check_for_update_on_startup=false',
  'analytics.enabled=false',
  'feedback.enabled=false',
  'features.plugins=false',
  'features.apps=false',
  'otel.metrics_exporter="none"',
];

export const codexWire: Wire = {
  command: 'codex',
  npmPackage: '@openai/codex',
  protocol: 'responses',
  launch({ url, isLive, runsHooks, willCompact, model }): WireLaunch {
    const provider = `name="mock",base_url="${url}/v1",wire_api="responses",env_key="MOCK_MODEL_KEY"`;
    const settings = [
      'model_provider="mock"',
      `model_providers.mock={${provider},request_max_retries=0,stream_max_retries=0}`,
      ...QUIET,
      // A sandbox that may write in /tmp puts an empty .git there while it runs.
      'sandbox_workspace_write.exclude_slash_tmp=true',
      ...(willCompact ? [`model_auto_compact_token_limit=${COMPACT_AT}`] : []),
    ];
    return {
      args: [
        ...['exec', '--skip-git-repo-check', ...settings.flatMap((setting) => ['-c', setting])],
        ...(model ? ['-m', model] : []),
        ...(isLive || runsHooks ? ['--trust', '--dangerously-bypass-hook-trust'] : []),
        ...(isLive ? [] : ['--sandbox', 'read-only']),
        PROMPT,
      ],
      env: { MOCK_MODEL_KEY: DUMMY_KEY },
    };
  },
  toolCall,
  compaction: { inputTokens: COMPACT_AT + 10_000, idleCall: (offered) => toolCall({ shell: 'echo' }, offered) },
  variables: { CODEX_HOME: 'path' },
  footprint({ folders, user, checkout, inCopy }): Footprint {
    const home = user.env.CODEX_HOME || childOf(user.home, '.codex');
    const configFolders = [home, ...eachIn(folders, '.codex')];
    return {
      userFolders: [home],
      settings: eachIn(configFolders, 'config.toml'),
      keys: [
        'project_doc_max_bytes',
        'project_doc_fallback_filenames',
        'project_root_markers',
        'model_instructions_file',
        'developer_instructions',
        'projects.*.trust_level',
      ],
      runnable: eachIn(configFolders, 'hooks.json', 'plugins'),
      trust: [
        childOf(home, 'config.toml'),
        stringify({ projects: { [inCopy(checkout)]: { trust_level: 'trusted' } } }),
      ],
    };
  },
  unwrap: (text, role): string => (role === 'tool' ? '' : text),
};

// The default model calls tools from JavaScript. A model that Codex does not know gets plain functions.
function toolCall(action: Action, offered: readonly string[]): ToolCall {
  const isScripted = !offered.includes('exec_command');
  const scripted = (name: string, input: unknown): ToolCall => ({
    tool: 'exec',
    input: `text(await tools.${name}(${JSON.stringify(input)}));`,
  });
  const shell = (cmd: string): ToolCall =>
    isScripted
      ? scripted('exec_command', { cmd, login: false })
      : { tool: 'exec_command', input: { cmd, login: false } };
  if ('read' in action) return shell(`cat ${quoted(action.read)}`);
  if ('shell' in action) return shell(action.shell);
  const patch = patchFor(action);
  return isScripted ? scripted('apply_patch', patch) : shell(`apply_patch <<'PATCH'\n${patch}PATCH`);
}

/** For PowerShell on Windows, where curly quotes close a string too, and a POSIX shell elsewhere. */
function quoted(path: string): string {
  return `'${process.platform === 'win32' ? path.replace(/['\u2018-\u201b]/g, '$&$&') : path.replaceAll("'", "'\\''")}'`;
}
