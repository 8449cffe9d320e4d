// One hook that Copilot CLI cannot take costs the whole custom agent.
import { type Fields, isFields } from '../../document/data.js';
import type { SourceFile } from '../../workspace/source.js';
import { type FieldType, MAPPING, refusalAt, TEXT } from '../common/header.js';
import type { Refusal } from '../common/offers.js';

type Flaw = [cause: string, help: string];

const COMMAND_KEYS = ['command', 'bash', 'powershell', 'exec', 'linux', 'osx', 'windows'];
const KEYS_BY_TYPE = new Map<unknown, string[]>([
  ['command', COMMAND_KEYS],
  ['http', ['url']],
  ['prompt', ['prompt']],
]);
const IGNORES_MATCHER =
  /^(?:Stop|agentStop|UserPromptSubmit|userPromptSubmitted|[Ss]ession(?:Start|End)|[Ss]ubagentStop|[Pp]ostToolUseFailure|[Ee]rrorOccurred)$/;
/** Only under Claude Code's names do "*" and "**" count as matchers. */
const TAKES_STARS = /^(?:P(?:re|ost)ToolUse|PermissionRequest|PreCompact|SubagentStart|Notification)$/;
const TIME: FieldType = ['a number above 0', (value): boolean => typeof value === 'number' && value > 0];
const HOOK_TYPES = Object.entries({ timeout: TIME, timeoutSec: TIME, cwd: TEXT, env: MAPPING });
const NOTHING_TO_RUN: Flaw = ['one of its hooks names nothing to run', 'give it a command, as text'];

export function refusedHooks(file: SourceFile, { hooks }: Fields): Refusal | undefined {
  const events = Object.entries(isFields(hooks) ? hooks : {});
  const [flaw] = events.flatMap(([event, entries]) => flawsIn(event, entries));
  return flaw && refusalAt(file, 'hooks', ...flaw);
}

function flawsIn(event: string, entries: unknown): Flaw[] {
  if (!Array.isArray(entries)) return [NOTHING_TO_RUN];
  return entries.flatMap((entry): Flaw[] => {
    if (!isFields(entry)) return [NOTHING_TO_RUN];
    const { matcher } = entry;
    const isIgnored = IGNORES_MATCHER.test(event) || ('hooks' in entry && typeof matcher !== 'string');
    if (!isIgnored && !isMatcher(event, matcher)) {
      return [['the matcher of one of its hooks is empty or no regular expression', 'write ".*" to match everything']];
    }
    return 'hooks' in entry ? flawsIn(event, entry.hooks) : flawsOfHook(event, entry);
  });
}

function flawsOfHook(event: string, hook: Fields): Flaw[] {
  const { type = 'command' } = hook;
  const keys = KEYS_BY_TYPE.get(type);
  if (!keys || (type === 'prompt' && !/^[Ss]essionStart$/.test(event))) {
    return [['one of its hooks has a type that is not supported there', 'use a hook of type command or http']];
  }
  if (!keys.some((key) => typeof hook[key] === 'string')) return [NOTHING_TO_RUN];
  return HOOK_TYPES.filter(([key, [, isValid]]) => key in hook && !isValid(hook[key])).map(([key, [expected]]) => [
    `the ${key} of one of its hooks is not ${expected}`,
    `make it ${expected}, or remove the key`,
  ]);
}

function isMatcher(event: string, matcher: unknown): boolean {
  if (matcher === undefined || (TAKES_STARS.test(event) && (matcher === '*' || matcher === '**'))) return true;
  try {
    return typeof matcher === 'string' && matcher !== '' && Boolean(new RegExp(matcher));
  } catch {
    return false;
  }
}
