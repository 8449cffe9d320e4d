// What makes Cursor drop the whole of its hooks file.
import { visit } from 'jsonc-parser';
import { isFields } from '../../document/data.js';
import { JSONC, jsonOffsetOf } from '../../document/json.js';
import { oncePer } from '../../text/collections.js';
import { closest } from '../../text/words.js';
import type { SourceFile } from '../../workspace/source.js';
import { parseJsonSettings, refused, type Settings } from '../common/settings.js';

const OUTCOME = 'Cursor can run no hook of this file';
const EVENTS = [
  'sessionStart sessionEnd workspaceOpen preCompact stop subagentStart subagentStop beforeSubmitPrompt',
  'preToolUse postToolUse postToolUseFailure beforeShellExecution afterShellExecution beforeMCPExecution',
  'afterMCPExecution beforeReadFile afterFileEdit beforeTabFileRead afterTabFileEdit afterAgentResponse afterAgentThought',
].flatMap((line) => line.split(' '));

export const parseHooks: (file: SourceFile) => Settings = oncePer((file: SourceFile) => {
  const settings = parseJsonSettings(file, JSONC, OUTCOME);
  if (settings.refusal) return settings;
  const { text } = file.decoded;
  const { hooks } = settings.fields;
  const unknown = Object.keys(isFields(hooks) ? hooks : {}).find((event) => !EVENTS.includes(event));
  if (unknown !== undefined) {
    const guess = closest(unknown, EVENTS);
    const help = guess ? `did you mean ${guess}?` : 'take that event out';
    return refused(file, jsonOffsetOf(text, ['hooks', unknown]), `${OUTCOME}: it has no event "${unknown}"`, help);
  }
  let slashes: number | undefined;
  visit(text, {
    onLiteralValue(_value: unknown, offset: number, length: number): void {
      if (text.slice(offset, offset + length).includes('//')) slashes ??= offset;
    },
  });
  if (slashes === undefined) return settings;
  return refused(file, slashes, `${OUTCOME}: a string holds "//"`, 'move that text into a script, or take it out');
});
