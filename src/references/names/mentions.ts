import { type MarkdownNode, spanOf } from '../../document/markdown.js';
import type { Span } from '../../text/lines.js';
import { RUNNER_BY_PROGRAM } from '../commands/runners.js';
import { isShellBlock, parseShellAsWritten, sourceOfBlock, type Word } from '../commands/shell.js';
import { fileTypeOf } from '../paths/file-types.js';

/** Something in a document that is spelt like a name in the code. */
export interface NameMention extends Span {
  /** `symbol` is a function, class, field or constant, and `variable` is one in capitals, as in the environment. */
  kind: 'symbol' | 'variable' | 'flag' | 'subcommand';
  /** A flag has its dashes. */
  name: string;
  /** `code` is a code span, and `shell` a code block. */
  form: 'code' | 'shell';
  block: MarkdownNode;
  /** It is all that its code span names, as in `save()` or `Store.save`. */
  isAlone?: boolean;
  isCall?: boolean;
  /** The program or script that a flag or subcommand is given to. */
  program?: Word;
  /** The subcommands before it. */
  parents?: readonly string[];
}

const MAX_SNIPPET_LENGTH = 32 * 1024;
const MAX_SUBCOMMANDS = 3;
const MAY_HOLD_NAME = /[_A-Z]/;
// Neither a piece of a path, a file's name, a pattern nor a placeholder.
const IDENTIFIER = /(?<![\w/\\*<}-]|(?<!\$)\{)[A-Za-z_]\w{3,79}(?![\w/\\*>{…-]|\.\.\.)/g;
const COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z]|^[A-Z]{2,}[a-z]{2}/;
const ALONE = /^[@$#.:]?(?:\w+(?:\.|::|#|->))*\w+!?(?:\(.*\)|<.*>|=\S*)?$/;
const FLAG = /^--[a-z][a-z\d]*(?:-[a-z\d]+)*(?=$|[= [])/;
const SUBCOMMAND = /^[a-z][a-z\d]*(?:[-_:][a-z\d]+)*$/;
const STAND_IN =
  /^(?:[Mm]y|[Yy]our|[Ss]ome|[Ee]xample|MY|YOUR)(?:_|[A-Z])|[a-z](?:Your|My)[A-Z]|_(?:your|my)_|[Ff]oo|FOO|[Xx]xx|XXX|^(?:camel|Pascal|snake_|UPPER_|SCREAMING_)/;
const LAUNCHER =
  /^(?:(?:uv|poetry|pdm|pipx|go|bun|deno) run|(?:pnpm|npm|bundle) exec|python[\d.]* -m|npx|bunx|uvx|node|tsx|bun|python[\d.]*|ruby|php|(?:ba|z)?sh)(?= )/;
const NO_SOURCE = /^(?:|te?xt|plain\w*|tree|md|markdown|mermaid|diff|json\w*|ya?ml|toml|ini|xml|html|s?css|sql|http)$/i;
// A monorepo says "npm run build" a thousand times, which the commands already cover.
const MAY_CALL_OWN = new RegExp(
  ` --|(?:uv|poetry|go) run |(?:^|\\n|&& )[ \\t$>]*(?!(?:${[...RUNNER_BY_PROGRAM.keys()].join('|')}|cd|git) )[\\w./][^ \\n]* +\\w`,
);

/** The names in one node, apart from its children. `block` is the paragraph, heading or cell around it. */
export function namesIn(text: string, node: MarkdownNode, block: MarkdownNode): NameMention[] {
  if (node.type === 'inlineCode') {
    const written = node.value.trim();
    if (!/[_A-Z ]|^--/.test(written)) return [];
    const { start, end } = spanOf(node);
    const at = text.slice(start, end).indexOf(written);
    return at < 0 ? [] : inSpan(written, start + at, block);
  }
  if (node.type !== 'code' || node.value.length > MAX_SNIPPET_LENGTH) return [];
  const { source, offset } = sourceOfBlock(text, node);
  const isShell = isShellBlock(node);
  const calls = isShell || !node.lang ? inCalls(source, offset, 'shell', node) : [];
  if (!isShell && NO_SOURCE.test(node.lang ?? '')) return calls;
  // The other words of a code sample are its own variables.
  const names = identifiersIn(source, offset, 'shell', node).filter(
    ({ name, isCall, kind }) => isShell || isCall || (kind === 'symbol' && /^[A-Z]/.test(name)),
  );
  return [...calls, ...names].sort((a, b) => a.start - b.start);
}

function inSpan(written: string, start: number, block: MarkdownNode): NameMention[] {
  const flag = FLAG.exec(written)?.[0];
  if (flag) return [{ kind: 'flag', name: flag, start, end: start + flag.length, form: 'code', block, isAlone: true }];
  if (/^[A-Z][a-z]{3,}$/.test(written))
    return [{ kind: 'symbol', name: written, start, end: start + written.length, form: 'code', block, isAlone: true }];
  if (written.includes('/') && !/[ (=]/.test(written)) return [];
  const names = identifiersIn(written, start, 'code', block);
  if (!ALONE.test(written))
    return [...inCalls(written, start, 'code', block), ...names].sort((a, b) => a.start - b.start);
  const argumentsAt = start + written.search(/[(<=]|$/);
  // What stands in the brackets is made up for the occasion.
  return names
    .filter((name) => name.start < argumentsAt)
    .map((name) => ({ ...name, isAlone: name.end >= argumentsAt - 1 }));
}

function identifiersIn(source: string, offset: number, form: NameMention['form'], block: MarkdownNode): NameMention[] {
  if (!MAY_HOLD_NAME.test(source)) return [];
  return [...source.matchAll(IDENTIFIER)].flatMap(({ 0: name, index }): NameMention | [] => {
    const after = source.slice(index + name.length, index + name.length + 12);
    if (!COMPOUND.test(name) || STAND_IN.test(name) || name.endsWith('_')) return [];
    if (fileTypeOf(name + (/^(?:\.\w+)+/.exec(after)?.[0] ?? ''))) return [];
    const [kind, start] = [/[a-z]/.test(name) ? 'symbol' : 'variable', offset + index] as const;
    return { kind, name, start, end: start + name.length, form, block, isCall: /^!?\(/.test(after) };
  });
}

/** The subcommands and flags in shell text. Whether their program is the project's own is not known yet. */
function inCalls(source: string, offset: number, form: NameMention['form'], block: MarkdownNode): NameMention[] {
  if (!MAY_CALL_OWN.test(source)) return [];
  return parseShellAsWritten(source).flatMap(({ words }) => {
    const launcher = LAUNCHER.exec(words.map(({ value }) => value).join(' '))?.[0].split(' ').length ?? 0;
    const rest = words.slice(launcher).map((word) => ({ ...word, start: offset + word.start, end: offset + word.end }));
    const isInterpreted = /^(?:python[\d.]*|node|tsx)$/.test(rest[0]?.value ?? '');
    const [program, ...args] = isInterpreted ? rest.slice(1) : rest;
    if (!program || RUNNER_BY_PROGRAM.has(program.value)) return [];
    const names: NameMention[] = [];
    const parents: string[] = [];
    for (const [i, { value, start }] of args.entries()) {
      // What follows is for another program.
      if (value === '--') break;
      const isSubcommand = i === parents.length && i < MAX_SUBCOMMANDS && SUBCOMMAND.test(value);
      const name = isSubcommand ? value : FLAG.exec(value)?.[0];
      if (name === undefined || !source.startsWith(name, start - offset)) continue;
      const kind = isSubcommand ? 'subcommand' : 'flag';
      names.push({ kind, name, start, end: start + name.length, form, block, program, parents: [...parents] });
      if (isSubcommand) parents.push(name);
    }
    return names;
  });
}
