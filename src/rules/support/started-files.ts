// The files that the hooks and MCP servers of a settings file would start. Nothing is run, and in doubt there is none.
import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
import { type Fields, fieldAt, isFields, stringsIn } from '../../document/data.js';
import { nameOf, resolvePath } from '../../workspace/paths.js';

export interface StartedFile {
  /** From the folder that the settings speak for. */
  path: string;
  /** Whether the system runs it by its path, and so needs the execute bit. */
  isProgram: boolean;
  by: 'hook' | 'MCP server';
  /** Of the value that names it. */
  keys: (string | number)[];
}

type Start = Pick<StartedFile, 'path' | 'isProgram'>;

const PROJECT_FOLDER =
  /\$\{?\w*(?:PROJECT_DIR|workspaceFolder|workspaceRoot)(?::?-[^{}]*)?\}?|\$\(git rev-parse --show-toplevel[^()]*\)|\$\{?PWD\}?/g;
/** A line that tests for the file, or forgives any failure, expects that it may be absent. */
const IS_OPTIONAL = /(?:^|[\s;&|(])(?:\[\[?|test|if|command -v|until|for) |\|\|(?! *exit [1-9])/;
const WRAPPER = /^(?:env|exec|npx|bunx|pnpm|yarn|uv|poetry|run|dlx|-y|--yes|--no-install|\w+=.*)$/;
const INTERPRETER =
  /^(?:node|bun|deno|tsx|ts-node|python[\d.]*|(?:ba|z|da)?sh|ruby|php|perl|pwsh|powershell|uv)(?:\.exe)?$/;
const SCRIPT = /\.(?:[cm]?[jt]s|tsx|py|(?:ba|z)?sh|rb|php|pl|ps1)$/;
/** After these, a path is code, or starts somewhere else. */
const CHANGES_MEANING =
  /^-(?:[a-z]?c|[emCp]|-(?:eval|directory|cwd|prefix|project|dir|filter|workspace)\b.*)$|^-Command$/;

/** Under `hooks`, and in the status line. */
export function startedByHooks(settings: Fields): StartedFile[] {
  const search = (value: unknown, keys: StartedFile['keys']): StartedFile[] => {
    if (keys.length > 6 || typeof value !== 'object' || value === null || isSwitchedOff(value)) return [];
    return Object.entries(value).flatMap(([key, item]) => {
      const at = [...keys, Array.isArray(value) ? Number(key) : key];
      if (typeof item !== 'string') return search(item, at);
      if (key !== 'command' && key !== 'bash') return [];
      const args = fieldAt(value, 'args');
      const line = inProject(item);
      const starts = Array.isArray(args) ? startsOf([line, ...stringsIn(args).map(inProject)]) : startsInLine(line);
      return placed(starts, fieldAt(value, 'cwd')).map((start) => ({ ...start, by: 'hook' as const, keys: at }));
    });
  };
  return ['hooks', 'statusLine'].flatMap((key) => search(settings[key], [key]));
}

export function startedByServers(settings: Fields, keys: string[]): StartedFile[] {
  const servers = fieldAt(settings, ...keys);
  return Object.entries(isFields(servers) ? servers : {}).flatMap(([name, server]) => {
    if (!isFields(server) || isSwitchedOff(server)) return [];
    const words = [...stringsIn(server.command), ...stringsIn(server.args)].map(inProject);
    const line = /^(?:ba|z)?sh$/.test(words[0] ?? '') && /^-l?c$/.test(words[1] ?? '') ? words[2] : undefined;
    return placed(line === undefined ? startsOf(words) : startsInLine(line), server.cwd).map((start) => ({
      ...start,
      by: 'MCP server' as const,
      keys: [...keys, name, start.isProgram || !server.args ? 'command' : 'args'],
    }));
  });
}

function isSwitchedOff(entry: unknown): boolean {
  return fieldAt(entry, 'enabled') === false || fieldAt(entry, 'disabled') === true;
}

/** Stands for the project's folder, so that a path from there is told from a relative one. */
const TOP = '/\ue000';

function inProject(text: string): string {
  return text.replace(PROJECT_FOLDER, TOP);
}

function placed(starts: readonly Start[], cwd: unknown): Start[] {
  const folder = resolvePath(TOP, typeof cwd === 'string' ? inProject(cwd) : '');
  return starts.flatMap(({ path, isProgram }) => {
    const whole = resolvePath(folder, path);
    const isKnown = whole.startsWith(`${TOP}/`) && !/[$`%~*?{<\\:]/.test(whole);
    return isKnown ? { path: whole.slice(TOP.length + 1), isProgram } : [];
  });
}

function startsInLine(line: string): Start[] {
  if (line.length > 10_000 || IS_OPTIONAL.test(line)) return [];
  const commands: Command[] = [];
  const collect = (node: SyntaxNode): void => {
    if (node.type === 'Command') commands.push(node);
    else forEachChild(node, collect);
  };
  collect(parse(line));
  let folder = '';
  return commands.flatMap(({ name, suffix }) => {
    const words = [name, ...suffix].flatMap((word) => (word?.type === 'Word' ? word.value : []));
    if (words[0] !== 'cd') return startsOf(words).map((start) => ({ ...start, path: resolvePath(folder, start.path) }));
    folder = resolvePath(folder, words[1] ?? '~');
    return [];
  });
}

function startsOf(words: readonly string[]): Start[] {
  const at = words.findIndex((word) => !WRAPPER.test(word));
  const [program = '', ...args] = at < 0 ? [] : words.slice(at);
  // uv runs a script by itself.
  if (SCRIPT.test(program) && at > 0 && words[0] !== 'env' && words[0] !== 'exec') {
    return words[0] === 'uv' ? [{ path: program, isProgram: false }] : [];
  }
  const isOwnProgram =
    program.includes('/') && !/^@|\s/.test(program) && !/^(?:npx|bunx|pnpm|yarn)$/.test(words[0] ?? '');
  const own = isOwnProgram ? [{ path: program, isProgram: true }] : [];
  if (!INTERPRETER.test(nameOf(program)) || args.some((arg) => CHANGES_MEANING.test(arg))) return own;
  const script = args.find(
    (arg, i) => !/^-|^run$/.test(arg) && !/^(?:-r|--import|--require|--loader)$/.test(args[i - 1] ?? ''),
  );
  const isScript = script !== undefined && (SCRIPT.test(script) || (script.includes('/') && /sh$/.test(program)));
  return isScript ? [...own, { path: script, isProgram: false }] : own;
}
