import { stringify } from 'smol-toml';
import type { McpFormat } from '../../agents/descriptor.js';
import type { AgentId } from '../../agents/ids.js';
import { AGENTS } from '../../agents/registry.js';
import { type Fields, fieldAt } from '../../document/data.js';
import { parseToml } from '../../document/toml.js';
import type { Draft } from '../../edit/draft.js';
import { readSettings, removeSetting, setSetting } from '../../edit/settings/edit.js';
import { AgentbriefError } from '../../text/errors.js';
import { lineEndOf, withLineEnd } from '../../text/lines.js';

const NAME = 'agentbrief';
/** An entry has no shell and one form for all systems, so Node adds each node_modules/.bin above it to the PATH. */
const LAUNCHER = [
  "const { delimiter, join } = require('path');",
  "for (const folder of module.paths) process.env.PATH += delimiter + join(folder, '.bin');",
  "process.exit(require('child_process').spawnSync('agentbrief mcp', { shell: true, stdio: 'inherit' }).status ?? 1)",
].join(' ');

/** An entry of that name that is there already stays as it is. */
export function addMcpEntries(draft: Draft, agents: readonly AgentId[]): void {
  for (const format of formatsOf(agents)) {
    const { path, syntax, keys } = format;
    if (entryIn(draft, format) !== undefined) continue;
    if (syntax !== 'toml') setSetting(draft, path, [...keys, NAME], entryFor(format));
    else {
      const text = draft.readText(path) ?? '';
      draft.writeText(path, text + tableAfter(text, format));
      // A table cannot be added to one that is written inline.
      entryIn(draft, format);
    }
  }
}

/** Gives the files whose entry somebody has changed, which therefore stays. */
export function removeMcpEntries(draft: Draft, agents: readonly AgentId[]): string[] {
  return formatsOf(agents).flatMap((format) => {
    const { path, syntax, keys } = format;
    const text = draft.readText(path) ?? '';
    const entry = text.includes(NAME) ? entryIn(draft, format) : undefined;
    if (entry === undefined) return [];
    if (!JSON.stringify(entry).includes("'agentbrief mcp'")) return path;
    if (syntax !== 'toml') removeSetting(draft, path, [...keys, NAME]);
    else {
      const [table, lineEnd] = [withLineEnd(tableOf(format), lineEndOf(text)), lineEndOf(text)];
      const rest = text.replace(text.includes(lineEnd + table) ? lineEnd + table : table, '');
      if (rest === text || fieldAt(parseToml(rest).value, ...keys, NAME) !== undefined) return path;
      if (rest === '') draft.set(path, { kind: 'absent' });
      else draft.writeText(path, rest);
    }
    return [];
  });
}

function formatsOf(agents: readonly AgentId[]): McpFormat[] {
  return agents.flatMap((agent) => AGENTS[agent].mcp ?? []);
}

function entryFor(format: McpFormat): Fields {
  return format.entryFor('node', ['-e', LAUNCHER]);
}

function entryIn(draft: Draft, { path, syntax, keys }: McpFormat): unknown {
  if (syntax !== 'toml') return fieldAt(readSettings(draft, path, syntax), ...keys, NAME);
  const { value, error } = parseToml(draft.readText(path) ?? '');
  if (error !== undefined) throw new AgentbriefError(`cannot add the MCP server to ${path}: ${error}`);
  return fieldAt(value, ...keys, NAME);
}

function tableOf(format: McpFormat): string {
  return `[${[...format.keys, NAME].join('.')}]\n${stringify(entryFor(format)).trimEnd()}\n`;
}

function tableAfter(text: string, format: McpFormat): string {
  return withLineEnd(`${text === '' ? '' : '\n'}${tableOf(format)}`, lineEndOf(text));
}
