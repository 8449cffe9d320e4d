// The script that the hooks run on a machine without Node. It needs no program but a POSIX shell.
// The agents' own deny rules would do less: they keep the reason from the model, and also stop harmless commands.
import { FALLBACK_REFUSES } from '../../agents/hook-format.js';
import { hookFormatsOf } from '../../agents/installed-hooks.js';
import { refusal } from '../../runtime/hook/judge.js';
import { type Guard, isPathGuard } from '../../runtime/hook/store.js';
import { unique } from '../../text/collections.js';

/** A file or folder, or a name with stars at any depth below one. */
const PLAIN_GLOB = /^((?:[^*?[{(\\]|\\.|(?<![+@!])\()*?)(?:(?:^|\/)\*\*\/((?:[^/?[{(\\])+?))?(?:(?:^|\/)\*\*?)?$/;

/** Undefined when no guard is plain enough for it. */
export function fallbackScript(guards: readonly Guard[]): string | undefined {
  const cases = guards.flatMap((guard) => {
    const patterns = isPathGuard(guard) && !guard.existingOnly ? patternsOf(guard.path) : [];
    if (!isPathGuard(guard) || patterns.length === 0) return [];
    const message = refusal(`files in ${guard.path} must not be changed`, guard.reason);
    return `    ${patterns.join('|')}) printf '%s\\n' ${quoted(message)} >&2; exit ${FALLBACK_REFUSES};;`;
  });
  if (cases.length === 0) return undefined;
  const script = `# Written by agentbrief from guards.json. Where Node is missing, it refuses edits under the plain path guards.
judge() (
  cd "$start" 2>/dev/null; path=$1; name=; case $path in /*|?:/*) ;; *) path=./$path;; esac
  until [ -d "$path/" ] || [ "$path" = "\${path%/*}" ]; do name=/\${path##*/}$name; path=\${path%/*}; done
  cd -P "$path/" 2>/dev/null || exit 0
  case $PWD$name/ in
${cases.join('\n')}
  esac
)
cd -P .; root=$PWD; start=$root; call=
while IFS= read -r line || [ -n "$line" ]; do call=$call$line; done
case $call in ${editTools()
    .map((name) => `*'"${name}"'*`)
    .join('|')}) ;; *) exit 0;; esac
case $OSTYPE in msys*|cygwin*) eval 'call=\${call//\\\\\\\\//}';; esac
set -f; IFS='"\\'; set -- $call; unset IFS
for word; do case $key$colon in cwd:|'cwd: ') start=$word; break;; esac; key=$colon; colon=$word; done
for word; do
  case $key$colon in *[pP]ath:|*[pP]'ath: ') judge "$word" || exit;; esac
  case $word in 'n*** '*' File: '*|'n*** Move to: '*) judge "\${word#*: }" || exit;; esac
  key=$colon; colon=$word
done`;
  // Each line ends in a comment, which takes the carriage return that git may add.
  return `${script.replaceAll('\n', ' #\n')} #\n`;
}

/** For `case`, where a star also matches "/". */
function patternsOf(glob: string): string[] {
  const [whole, folder = '', name] = PLAIN_GLOB.exec(glob) ?? [];
  if (whole === undefined) return [];
  const base = `"$root"/${folder && `${quoted(folder.replace(/\\(.)/g, '$1'))}/`}`;
  if (name === undefined) return [`${base}*`];
  const pattern = name
    .split('*')
    .map((part) => part && quoted(part))
    .join('*');
  return [`${base}${pattern}/*`, `${base}*/${pattern}/*`];
}

function editTools(): string[] {
  const tools = hookFormatsOf().flatMap((format) => Object.entries(format.tools));
  return unique(tools.flatMap(([name, tool]) => (tool({ command: 'true' })[0]?.kind === 'shell' ? [] : [name])));
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
