// The kinds of tool that agents have. Each agent names its own tools and their arguments, with spaces between alternatives.
import { type Fields, isStringList } from '../document/data.js';

/** "native" is PowerShell on Windows, and a POSIX shell elsewhere. */
export type ShellDialect = 'posix' | 'powershell' | 'native';

/** What a tool call asks for. Paths are as the agent gave them. */
export type Action =
  | { kind: 'shell'; script: string; dialect: ShellDialect; folder: string | undefined }
  | { kind: 'patch'; text: string }
  | { kind: 'remove'; path: string }
  /** `rewrite` gives the file's text afterwards, where the call shows it. */
  | { kind: 'write'; path: string; rewrite?: (before: string) => string | undefined };

/** Gives nothing for arguments that it cannot read. Arguments that are one bare string arrive as `command`. */
export type Tool = (input: Fields) => Action[];

export function shellTool(dialect: ShellDialect, folderKeys = ''): Tool {
  return (input) => {
    const { command } = input;
    const script = isStringList(command) ? command.map(quoted).join(' ') : textAt(input, 'command');
    return script === undefined ? [] : [{ kind: 'shell', script, dialect, folder: textAt(input, folderKeys) }];
  };
}

export function writeTool(pathKeys: string, textKeys = ''): Tool {
  return (input) => writing(textAt(input, pathKeys), () => textAt(input, textKeys));
}

/** Only its path counts, so it passes for a write of unknown text. Guards never see such a tool. */
export function readTool(pathKeys: string): Tool {
  return writeTool(pathKeys);
}

export function editTool(pathKeys: string, oldKey: string, newKey: string): Tool {
  return (input) =>
    writing(textAt(input, pathKeys), (before) => {
      const old = textAt(input, oldKey);
      return old && before.includes(old) ? before.replaceAll(old, () => textAt(input, newKey) ?? '') : undefined;
    });
}

export function deleteTool(pathKeys: string): Tool {
  return (input) => {
    const path = textAt(input, pathKeys);
    return path ? [{ kind: 'remove', path }] : [];
  };
}

export function patchTool(textKeys: string): Tool {
  return (input) => {
    const text = textAt(input, textKeys) ?? '';
    return /^\s*\*\*\* /m.test(text) ? [{ kind: 'patch', text }] : [];
  };
}

/** A tool that does what each of these does. */
export function allOf(...tools: Tool[]): Tool {
  return (input) => tools.flatMap((tool) => tool(input));
}

/** The tools' names, as alternatives of a regular expression. */
export function namesOf(tools: Record<string, Tool>): string {
  return Object.keys(tools).join('|');
}

function writing(path: string | undefined, rewrite: (before: string) => string | undefined): Action[] {
  return path ? [{ kind: 'write', path, rewrite }] : [];
}

function textAt(input: Fields, keys: string): string | undefined {
  return keys
    .split(' ')
    .map((key) => input[key])
    .find((value) => typeof value === 'string');
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
