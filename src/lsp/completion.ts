import { type CompletionItem, CompletionItemKind } from 'vscode-languageserver';
import { classify } from '../agents/catalog.js';
import type { InstructionFile } from '../agents/instruction-files.js';
import { AGENTS } from '../agents/registry.js';
import { frontMatterOf } from '../document/front-matter.js';
import { RUNNER_BY_PROGRAM } from '../references/commands/runners.js';
import { unique } from '../text/collections.js';
import { splitLines } from '../text/lines.js';
import { maskSecrets } from '../text/secrets.js';
import { childOf, parentOf, resolvePath, upwardFrom } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import { IMPORT_MARK } from './links.js';
import { editIn } from './positions.js';

export const TRIGGER_CHARACTERS: string[] = ['/', '@', '`', '(', ' ', ':'];

const PATH = String.raw`[^\s\x60"'()[\],]*`;
const FROM_THE_FILE = new RegExp(String.raw`(?:${IMPORT_MARK}|\]\()(${PATH})$`);
const LAST_WORD = new RegExp(`${PATH}$`);
const CALL = /([a-z]+) +(?:(run|run-script|task) +)?([\w:.-]*)$/;
/** These run a script by its bare name only in special cases. */
const NEEDS_A_VERB = new Set(['npm', 'deno', 'uv', 'poetry', 'go']);

interface Choice extends Pick<CompletionItem, 'label' | 'kind' | 'detail'> {
  /** The end of the line so far, which the label replaces. */
  typed: string;
}

export function completionsAt(workspace: Workspace, file: InstructionFile, offset: number): CompletionItem[] {
  return choicesAt(workspace, file, offset)
    .filter(({ label }) => maskSecrets(label) === label)
    .map(({ typed, ...item }) => ({
      ...item,
      textEdit: editIn(file.document, { start: offset - typed.length, end: offset, text: item.label }),
    }));
}

function choicesAt(workspace: Workspace, file: InstructionFile, offset: number): Choice[] {
  const { text, lines } = file.document;
  const before = text.slice(lines.startOf(lines.positionAt(offset).line), offset);
  const homes = unique([...file.folders, parentOf(file.path)].flatMap(upwardFrom));
  const word = LAST_WORD.exec(before)?.[0] ?? '';
  // While it is being typed, front matter may lack its closing line.
  if (/^---\s/.test(text) && offset > 3 && offset < (frontMatterOf(text)?.bodyOffset ?? text.length + 1)) {
    const fields = fieldsFor(file, before);
    return fields.length > 0 || !/[:-]\s/.test(before) ? fields : pathsFrom(workspace, file.folders, word);
  }
  const isInSpan = before.split('`').length % 2 === 0;
  const isInCode = isInSpan || (text.slice(0, offset).match(/^[\s>]*(?:```|~~~)/gm)?.length ?? 0) % 2 === 1;
  const linked = isInCode ? undefined : FROM_THE_FILE.exec(before)?.[1];
  if (linked !== undefined) return pathsFrom(workspace, [parentOf(file.path)], linked);
  const scripts = isInCode ? scriptsFor(workspace, homes, before) : [];
  if (scripts.length > 0) return scripts;
  const opensSpan = isInSpan && before.endsWith(`\`${word}`);
  return opensSpan || word.includes('/') || (isInCode && word !== '') ? pathsFrom(workspace, homes, word) : [];
}

function pathsFrom({ index }: Workspace, bases: readonly string[], written: string): Choice[] {
  const cut = written.lastIndexOf('/') + 1;
  const choices = new Map<string, Choice>();
  for (const folder of bases.map((base) => resolvePath(base, written.slice(0, cut) || '.'))) {
    for (const name of index.childrenOf(folder)) {
      const isFolder = index.hasFolder(childOf(folder, name));
      const label = isFolder ? `${name}/` : name;
      const kind = isFolder ? CompletionItemKind.Folder : CompletionItemKind.File;
      if (!choices.has(label))
        choices.set(label, { label, kind, detail: maskSecrets(childOf(folder, label)), typed: written.slice(cut) });
    }
  }
  return [...choices.values()];
}

function scriptsFor(workspace: Workspace, homes: readonly string[], before: string): Choice[] {
  const [, program = '', verb, typed = ''] = CALL.exec(before) ?? [];
  const runner = verb === undefined && NEEDS_A_VERB.has(program) ? undefined : RUNNER_BY_PROGRAM.get(program);
  const tasks = runner && homes.map((home) => runner.tasksIn(workspace, home)).find(Boolean);
  return [...(tasks?.names ?? [])].map((label) => ({
    label,
    kind: CompletionItemKind.Function,
    detail: tasks?.manifest,
    typed,
  }));
}

/** The keys that a file's agent reads, and the values of those that take only a few. */
function fieldsFor(file: InstructionFile, before: string): Choice[] {
  const fields = knownFieldsOf(file);
  const [, key, value] = /^([\w-]+): *([\w-]*)$/.exec(before) ?? [];
  if (value !== undefined) {
    const values = fields.filter((field) => field.key === key && /^[A-Za-z]+$/.test(field.value));
    return unique(values.map((field) => field.value)).map((label) => ({
      label,
      kind: CompletionItemKind.Value,
      typed: value,
    }));
  }
  if (!/^[\w-]*$/.test(before)) return [];
  const present = frontMatterOf(file.document.text)?.source ?? '';
  return unique(fields.map((field) => field.key))
    .filter((name) => !new RegExp(`^${name}:`, 'm').test(present))
    .map((label) => ({ label, kind: CompletionItemKind.Property, typed: before }));
}

// The front matter that an agent's format writes for each kind of rule shows its keys and their values.
function knownFieldsOf({ path, kind }: InstructionFile): { key: string; value: string }[] {
  const owner = classify(path)?.owner;
  const format = kind === 'rule' && owner ? AGENTS[owner].rules : undefined;
  if (!format) return kind === 'instructions' ? [] : ['name', 'description'].map((key) => ({ key, value: '' }));
  return (['always', 'match', 'request'] as const)
    .flatMap((loads) =>
      [undefined, '-'].map((description) => ({ loads, description, globs: loads === 'match' ? ['a/**'] : [] })),
    )
    .flatMap((rule) => splitLines(format.frontMatterOf(rule) ?? ''))
    .flatMap((line) => {
      const [, key, value = ''] = /^([\w-]+): *(.*)$/.exec(line) ?? [];
      return key ? { key, value } : [];
    });
}
