import type { Fields } from '../../document/data.js';
import { type JsonDialect, jsonOffsetOf, parseJson } from '../../document/json.js';
import { isUtf16 } from '../../text/encoding.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Fault, Remarks } from '../model.js';
import { isBlank } from './candidates.js';
import { faultAt } from './faults.js';

/** A settings file as its agent reads it. */
export interface Settings {
  file: SourceFile;
  /** Empty when the agent refuses the file. */
  fields: Fields;
  faults: Fault[];
  /** The fault for which the agent refuses the whole file. */
  refusal?: Fault;
}

export function refused(file: SourceFile, offset: number, message: string, help: string): Settings {
  const refusal = faultAt('bad-settings', file, offset, { severity: 'error', message, help });
  return { file, fields: {}, faults: [refusal], refusal };
}

/** `outcome` says what the agent does with a file that it cannot take, as in "Codex does not start". */
export function parseJsonSettings(file: SourceFile, dialect: JsonDialect, outcome: string): Settings {
  if (isUtf16(file.decoded)) return refused(file, 0, `${outcome}: the file is UTF-16`, 'save it as UTF-8');
  const { text } = file.decoded;
  const parsed = isBlank(text) ? { value: {} } : parseJson(text, dialect);
  if (parsed.error === undefined) return { file, fields: parsed.value, faults: [] };
  return refused(file, parsed.offset, `${outcome}: ${parsed.error}`, 'make it valid JSON');
}

export function settingFault(file: SourceFile, keys: (string | number)[], message: string, help: string): Fault {
  return faultAt('bad-settings', file, jsonOffsetOf(file.decoded.text, keys), { message, help });
}

/** Parses those of the files that exist, and notes their faults. */
export function readSettings(
  workspace: Workspace,
  paths: readonly string[],
  parse: (file: SourceFile) => Settings,
  remarks: Remarks,
): Settings[] {
  const layers = paths
    .map((path) => workspace.read(path))
    .filter((file) => file !== undefined)
    .map(parse);
  for (const { faults } of layers) remarks.faults.push(...faults);
  return layers;
}

/** For an agent that does not start at all with a settings file that it refuses. */
export function haltOnRefusal(layers: readonly Settings[], remarks: Remarks): void {
  const refusal = layers.find((layer) => layer.refusal)?.refusal;
  if (refusal)
    remarks.halt = { path: refusal.file.real, reason: 'unreadable', message: refusal.message, help: refusal.help };
}
