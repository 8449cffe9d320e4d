// The plain commands of PowerShell and cmd.exe, which read much like a POSIX shell's.
import { childOf, parentOf } from '../../../workspace/paths.js';
import { copyTo } from './file-tools.js';
import { change, type Process, type Program, programsNamed } from './process.js';

const SWITCH = /^-(?:r|recurse|force|append|nonewline|passthru|noclobber|verbose|whatif|\w+:.*)$|^\/[a-z]$/i;

/** Without one of these, a script that cannot be parsed only reads. */
export const MAY_CHANGE =
  /\b(?:set|add|clear|remove|move|copy|rename|new|out)-(?:content|item|file)|::(?:write|delete)/i;

/** In these shells a backslash divides folders, and quotes nothing. */
export function asPosixScript(script: string): string {
  return script
    .replaceAll('\\', '/')
    .replace(/`\r?\n/g, ' ')
    .replace(/\$env:/gi, '$$')
    .replace(/(^|[;\n])\s*& /g, '$1');
}

/** The file that a cmdlet acts on, and its second argument, each given by name or by place. */
function readParameters(args: readonly string[]): { paths: string[]; second: string | undefined } {
  const named = new Map<string, string>();
  const placed: string[] = [];
  if (args.some((word) => /^-whatif$/i.test(word))) return { paths: [], second: undefined };
  const words = args.filter((word) => !SWITCH.test(word));
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word.startsWith('-')) named.set(word.slice(1).toLowerCase(), words.shift() ?? '');
    else placed.push(word);
  }
  const path = named.get('path') ?? named.get('literalpath') ?? named.get('filepath') ?? placed.shift() ?? '';
  const paths = childOf(path, named.get('name') ?? '').split(',');
  return { paths, second: named.get('destination') ?? named.get('newname') ?? placed[0] };
}

function copyItem(process: Process): undefined {
  const { paths, second = '.' } = readParameters(process.args);
  copyTo(process, paths, second);
}

function removeItem(process: Process): undefined {
  change(process, 'remove', readParameters(process.args).paths, true);
}

function renameItem(process: Process): undefined {
  const { paths, second = '' } = readParameters(process.args);
  removeItem(process);
  change(
    process,
    'write',
    paths.map((path) => childOf(parentOf(path), second)),
  );
}

function windowsShell({ args, startShell }: Process): string | undefined {
  const flag = args.findIndex((word) => /^[-/]+c(?:ommand)?$/i.test(word));
  return flag < 0 ? undefined : startShell(asPosixScript(args.slice(flag + 1).join(' ')));
}

export const POWERSHELL_TOOLS: [string, Program][] = programsNamed({
  'set-content add-content clear-content out-file new-item tee-object': (process) =>
    change(process, 'write', readParameters(process.args).paths),
  'remove-item del erase rd': removeItem,
  'copy-item copy': copyItem,
  'move-item move': (process) => removeItem(process) ?? copyItem(process),
  'rename-item ren': renameItem,
  'pwsh powershell cmd': windowsShell,
});
