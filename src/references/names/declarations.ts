// What a line of code says of a name, in most languages: that it declares it, or that the name still has a meaning.
import { isSample } from '../../agents/catalog.js';
import { unique } from '../../text/collections.js';
import { fileTypeOf } from '../paths/file-types.js';
import { type Hit, isCode, isComment, type Query } from './code.js';
import type { NameMention } from './mentions.js';

type Name = Pick<NameMention, 'kind' | 'name' | 'parents' | 'program'>;

// In these patterns "§" is the word.
const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

const DEFINITION = anyOf(
  /\b(?:defp?|defn-?|defun|proc|procedure|subroutine|data|newtype|defmodule|defmacro|fn|func|function\*?|fun|sub|class|struct|enum|union|interface|type|typealias|trait|module|record|object|protocol|actor|macro_rules!|define|model|message|rpc)\s+(?:self\.|\([^()]*\)\s*|<[^<>]*>\s*)?§(?!\.)/,
  // A variable inside a function is nobody's name.
  /^(?:export\s+)?(?:const|let|var|val)\s+§|^§\s*(?::[^=]+)?=[^=]|^(?:function\s+)?§\s*\(\)\s*\{/,
  /^\s*(?:pub(?:\(\w+\))?|public|private|protected|internal|static|readonly|override|open)\s[^=(]*§\s*(?:[(:=;<{?]|$)/,
  /^\s*(?!return|await|new|else|throw|yield|if|for|while|switch|match)(?:[\w:<>[\],*&]+\s+)+[*&]*§\s*\([^;]*\)\s*(?:const\s*)?\{/,
  /^(?!return)\w[\w:<>*& ]*[ *]§\s*\([^;]*$|^\s*(?:async\s+)§\s*[(<]|^\s*§\(.*\): \w.* \{$/,
  /^\s*§\([\w\s,:=]*\)\s*\{$|^§ :: |^§\(.*\) ->|^§ <- function/,
);
const CONSTANT = /^\s*(?:(?:pub(?:\(\w+\))?|export|final|const|static|val|let)\s+)+§\s*[:=]/;
const GO_CONSTANT_OR_FIELD = /^\t§(?:\s+\w+)?\s+=\s|^\t§\s+[\w.*[\]]+(?:\s+`.*)?$/;
// A project declares these because a framework or the language calls them.
const HOOK =
  /^(?:__|setUp|tearDown|setup_|teardown_|pytest_|component(?:Did|Will)|ng[A-Z]|view(?:Did|Will)|on(?:Create|Destroy|Resume)|get(?:ServerSide|Static|Initial)P|generate(?:Metadata|StaticParams)|get_(?:queryset|context_data)|model_|toString|hashCode|ServeHTTP|(?:Unm|M)arshal|TestMain|to_(?:json|param)|as_json)/;
const READS_VARIABLE =
  /(?:\benv|environ|getenv|Getenv|LookupEnv|ENV|env::var(?:_os)?|env!|EnvironmentVariable|environment|secrets|vars|envvar)(?:\.get|\.fetch)?\s*[.([=]\s*["'`]?§|\$\{§:?-|[=:]\s*"§"[,;]?\s*$/;
const IMPORT =
  /^\s*(?:import|from|use|using|require|extern|declare)\b|\brequire\(|\bimport\(|\bfrom ["']|=\s*[a-z]\w*\.§/;
// Other programs read these, whether or not this project mentions them.
const FOREIGN_VARIABLE =
  /^(?:NODE|NPM|PNPM|YARN|BUN|DENO|RUST|CARGO|PYTHON|PYTEST|PIP|UV|CGO|JAVA|GRADLE|MAVEN|DOTNET|ASPNETCORE|RAILS|BUNDLE|GITHUB|GH|GIT|CI|RUNNER|AWS|AZURE|GOOGLE|DOCKER|COMPOSE|XDG|LC|LD|SSH|SSL|OTEL|HF|CUDA|HTTPS?|NO|FORCE|PLAYWRIGHT|INSTA)_/;

const DECLARES_FLAG =
  /(?:add_argument|add_option|[oO]ption|[aA]rgument|\bon|\blong|[fF]lag)\w*\s*[(=].*["'`][^"'`]*§|^\s*["'](?:-\w[, |]+)?§(?:[ =/][^"']*)?["'],\s*$|^\s*(?:-\w\s*\|\s*)?§(?:=\*)?(?:\s*\|\s*-\w)?\)|(?:case|==) ["']§["']/;
const DECLARES_BARE_FLAG = /(?:[fF]lags?(?:\(\))?\.\w+\(.*|\blong\s*[(=]\s*)"§"/;
const DECLARES_SUBCOMMAND =
  /(?:\b|_)(?:[cC]ommand(?:::new)?|[sS]ubcommand|parser|typer|group|desc)\s*[( ](?:[^"']*\bname\s*[=:])?\s*["'`]§["'` ]|\bUse:\s*["`]§["` ]|\bcommand:\s*["']§["' ]/;
const DISPATCHES = /(?:\bcase|==|\b[nN]ame\s*[:=])\s*["']§["']|["']§["']\s*(?:=>|\|)|^\s*§\)/;
const CLI_FILE = /(?:^|[/_.-])(?:cli|cmd|commands?|bin|exe|main)(?:[/_.-]|$)/i;
const GENERIC_RECEIVER =
  /^(?:app|cli|cmd|commands?|program|parsers?|sub|subs|subparsers?|subcommands?|main|root|group|typer|click|yargs|self|this|\w)$/;

const partsOf = (name: string): string[] => name.toLowerCase().match(/[a-z\d]+/g) ?? [];
const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** "dry-run" as code may spell it. */
function spellingsOf(name: string): string[] {
  const parts = partsOf(name);
  const pascal = parts.map(capitalised).join('');
  return unique([name, parts.join('_'), pascal, pascal.replace(/^./, (first) => first.toLowerCase())]);
}

/** The line with "§" for the word. */
function marked({ word, line }: Hit, prefix = ''): string {
  const isPartOfWord = (character = ''): boolean => /[\w-]/.test(character);
  return line
    .trimEnd()
    .replaceAll(prefix + word, (found, at: number) =>
      isPartOfWord(line[at - 1]) || isPartOfWord(line[at + found.length]) ? found : '§',
    );
}

function keyOf(purpose: string, { kind, name, parents = [], program }: Name): string {
  return [purpose, kind, name, ...(kind === 'subcommand' ? [program?.value, ...parents] : [])].join(' ');
}

/** Code by which a name still means something. Any doubt counts for it. */
export function useOf(mention: Name): Query {
  const { kind, name } = mention;
  const key = keyOf('use', mention);
  if (kind === 'symbol') return { key, words: [name], accepts: () => true };
  if (kind === 'variable') {
    // A settings class reads SHOP_TAX_RATE into `tax_rate`.
    const [, ...tail] = partsOf(name);
    return {
      key,
      words: unique([name, name.toLowerCase(), ...(tail.length > 1 ? [tail.join('_')] : [])]),
      accepts: () => true,
    };
  }
  if (kind === 'subcommand') {
    const isAlias = (hit: Hit): boolean => /alias/i.test(hit.line) && /["']§["']/.test(marked(hit));
    return { key, words: spellingsOf(name), accepts: (hit) => declaresSubcommand(mention, hit) || isAlias(hit) };
  }
  const bare = name.replace(/^--(?:no-)?/, '');
  const isUse = (hit: Hit): boolean =>
    new RegExp(`-${hit.word}|["']${hit.word}["']|(?:^|[\\s(,{])${hit.word}\\??\\s*[:=]|^\\s*${hit.word}\\s+\\w`).test(
      hit.line,
    );
  return { key, words: spellingsOf(bare), accepts: (hit) => bare.includes('-') || isUse(hit) };
}

/** Code by which a name is this project's own, and not a dependency's, the standard library's or an example's. */
export function declarationOf(mention: Name): Query {
  const { kind, name } = mention;
  const words = kind === 'flag' ? spellingsOf(name.slice(2)) : kind === 'subcommand' ? spellingsOf(name) : [name];
  const accepts = (hit: Hit): boolean => !isSample(hit.path) && DECLARES[kind](mention, hit);
  return { key: keyOf('declaration', mention), words, accepts };
}

/** The same for a line of a diff, of which the file around it is not known. */
export function isDeclaredBy(mention: Name, word: string, line: string, path: string): boolean {
  return (
    line.includes(word) &&
    isCode(path) &&
    !isComment(line, word) &&
    declarationOf(mention).accepts({ word, line, path })
  );
}

const DECLARES: Record<Name['kind'], (mention: Name, hit: Hit) => boolean> = {
  symbol: (_, hit) => definesSymbol(hit),
  variable: ({ name }, hit) =>
    !FOREIGN_VARIABLE.test(name) && (READS_VARIABLE.test(marked(hit)) || (!/sh$/.test(hit.path) && definesSymbol(hit))),
  flag: declaresFlag,
  subcommand: declaresSubcommand,
};

function declaresFlag({ name }: Name, hit: Hit): boolean {
  const { word, line, path, within } = hit;
  if (word === name.slice(2) && (DECLARES_FLAG.test(marked(hit, '--')) || DECLARES_BARE_FLAG.test(marked(hit))))
    return true;
  // clap and Typer make a flag of a field or a parameter.
  if (!/^\s*(?:pub )?§:/.test(marked(hit))) return false;
  if (!path.endsWith('.rs')) return line.includes('typer.Option') && !line.includes('"--');
  return !within || /#\[(?:arg|clap)\(.*\blong\b(?!\s*=)/.test(lineAbove(hit));
}

function definesSymbol(hit: Hit): boolean {
  const line = marked(hit);
  // A declaration file, a mock or an override may as well spell a dependency's name.
  if (
    /\.d\.ts$|\.pyi$|mocks?(?:__)?[/.]/i.test(hit.path) ||
    IMPORT.test(line) ||
    /\boverride\b/i.test(line + lineAbove(hit))
  )
    return false;
  if (HOOK.test(hit.word)) return false;
  const isOfGo = hit.path.endsWith('.go') && /^[A-Z]/.test(hit.word) && GO_CONSTANT_OR_FIELD.test(line);
  const isSchema = /\.(?:proto|prisma|graphql|rake)$/.test(hit.path);
  return (fileTypeOf(hit.path) === 'source' || isSchema) && (DEFINITION.test(line) || CONSTANT.test(line) || isOfGo);
}

function lineAbove({ within }: Hit): string {
  return (
    within?.text
      .slice(Math.max(0, within.start - 200), within.start)
      .trimEnd()
      .split('\n')
      .at(-1) ?? ''
  );
}

function declaresSubcommand({ name, parents = [], program }: Name, hit: Hit): boolean {
  const { word, path, within } = hit;
  if (/(?:^|\/)tests?\/|[._](?:test|spec)\./.test(path)) return false;
  const line = marked(hit);
  // `@cloud_app.command("sync")` declares "cloud sync", and no other "sync".
  const isInOwnGroup = (declaration: string): boolean => {
    const receiver = /(\w+)\.(?:command|add_\w+|group)\(/.exec(declaration)?.[1] ?? '';
    const groups = partsOf(receiver.replace(/[A-Z]/g, '_$&')).filter((part) => !GENERIC_RECEIVER.test(part));
    const own = partsOf([program?.value, ...parents].join(' '));
    return (
      groups.length === 0 ||
      groups.some((group) => own.some((part) => part.startsWith(group) || group.startsWith(part)))
    );
  };
  if (word === name && (DECLARES_SUBCOMMAND.test(line) || (CLI_FILE.test(path) && DISPATCHES.test(line))))
    return isInOwnGroup(line);
  if (/^\s*(?:async )?def §\(/.test(line)) {
    if (!within) return CLI_FILE.test(path);
    const decorators =
      within.text
        .slice(Math.max(0, within.start - 2000), within.start)
        .split(/\n\s*\n|\bdef /)
        .at(-1) ?? '';
    const decorator = /@[\w.]*\b(?:command|group)\b(?!\(\s*(?:name=)?["']).*/.exec(decorators)?.[0];
    return decorator !== undefined && isInOwnGroup(decorator);
  }
  const isVariant = /^[A-Z]/.test(word) && path.endsWith('.rs') && /^\s*§\s*(?:[{(,]|$)/.test(line);
  return isVariant && (within ? within.text.includes('Subcommand') : CLI_FILE.test(path));
}
