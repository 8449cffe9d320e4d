// Values that are secrets by the name that stands with them. Each pattern looks a bounded way round that name.
import type { Span } from './lines.js';
import { isChosenPassword, isGenerated, isMixed, isRandomKey, isSelfDescribing } from './secret-values.js';

export interface NamedSecret extends Span {
  kind: 'password' | 'secret value';
}

/** How a value follows its name. */
interface Layout {
  /** From the end of the name to the value. Group 1 is the quote that opens it. */
  gap: RegExp;
  /** What the text up to the end of the name must end with. */
  before?: RegExp;
  after?: RegExp;
  value?: RegExp;
  /** Ordinary text is laid out so too, which leaves it to the value to show that it is no word. */
  isLoose?: boolean;
}

export const TELLING_WORD =
  /(secret|token|key|credentials?|salt|pass(?:word|wd|phrase)?|pwd|authorization|cookie)(?:_(?:base(?:64)?|b64|prod(?:uction)?|stag(?:e|ing)|dev|live|old|new|value|v?\d+))?(?![a-z])|(?<=--)auth(?= )|\b(?:Bearer|Basic)(?= )/gi;
const HARMLESS_NAME =
  /(?:public|publishable|pub|site|anon|cache|idempotency|primary|foreign|partition|sort|object|s3|page|next|continuation|gpg|signing|host)[-_]?(?:key|token)$|bypass$|^(?:-*key|pass|(?:Parameter|Tag)Key)$/i;
const QUOTED_VALUE = /[!#-&(-_a-~]+/y;
const BARE_VALUE = /(?:(?!&\w{1,40}=)[!#-&(-+\--:<-[\]-_a-{~]){1,4096}/y;

const HEADER_LAYOUTS: Layout[] = [
  // Authorization: SCHEME X, and Cookie: session=X
  { gap: /["']?\]? ?[:=,] {0,8}["'`]?(?:[A-Za-z-]{3,20} (?:token=)?)?(["']?)/y, before: /authorization$/i },
  { gap: /["']?: [^\r\n]{0,300}?(?:sess|sid|auth|jwt)[\w.-]{0,20}=()/iy, before: /cookie$/i },
  { gap: / ()/y, before: /(?:bearer|basic)$/i },
];

const LAYOUTS: Layout[] = [
  // NAME=X. In a sentence or a table, only a quoted value is surely one.
  { gap: /\\?["'`*]{0,3}\]? {0,40}(?::=|=>|[:=]|(?<= )(?:is|\|)(?= ["'`]))[* \t]{0,40}(?:\\"|(["'`]?))/y },
  // NAME (a remark): X, and setName("X")
  { gap: /["'`*]{0,3} ?[([][\w ,-]{1,40}[)\]]\*{0,2} ?[:=|][* \t]{0,40}(["'`]?)/y, isLoose: true },
  { gap: /\((["'])/y, isLoose: true },
  // --name X
  { gap: /(?:[ \t]{1,8}(?:\\\r?\n\s{0,40})?|["'],\s{0,40}(?=["']))(["']?)/y, before: /(?<![\w-])--?\w[\w-]*$/ },
  // <name>X</name>, and <entry key="name">X</entry>
  {
    gap: /["']?(?: [^<>]{0,80})?>\s{0,40}(?:<!\[CDATA\[)?()/y,
    before: /(?:<|\b(?:name|key|id)=["'])[\w:.-]+$/,
    value: /[^\s<\]]{1,4096}(?=\s*[<\]])/y,
  },
  // A record with a name and a value, in YAML, JSON, XML or HCL.
  {
    gap: /(?:(?!(?<!\/)\bname\b|\n\s*\n|\n\s*- )[^}]){0,160}?(?:value|default|<string|SecretString)\\?["']? {0,20}[:=>] {0,8}\\?(["']?)/iy,
    value: /[^\s"'`<,\\}]{1,4096}/y,
    isLoose: true,
  },
  // Two columns.
  {
    gap: /["'`*]{0,3}(?:[ \t]{0,80}[|│][ \t]{0,80}|(?<=["']), |[,;]| is |[ \t]{1,80}(?:--body |-b )?)(["'`]?)/y,
    isLoose: true,
  },
  // Two lines.
  {
    gap: /["'`*]{0,3} ?[:=]?\*{0,2} ?(?:[|>]-?|\\)? ?\r?\n\s{0,40}(["'`]?)/y,
    after: /["'`]?,?[ \t]*(?:[\r\n]|$)/y,
    isLoose: true,
  },
];

const VALUE_FIRST =
  /(?<=value["']? ?[:=] ?["']?)[^\s"',]{8,200}(?=["']?,?\s+["']?(?:name|key)["']? ?[:=] ?["']?[\w/.-]*$|","(?:name|key)":"[\w/.-]*$)/i;
const CELL = /[^\s|│,;"`]+(?: [^\s|│,;"`]+)*/g;
const MAX_ROWS = 100;

/** `words` are the matches of `TELLING_WORD`. */
export function* namedSecrets(words: readonly RegExpExecArray[], text: string): Iterable<NamedSecret> {
  let done = 0;
  for (const { 0: whole, 1: word = '', index } of words) {
    if (index < done) continue;
    const end = index + whole.length;
    const head = text.slice(Math.max(0, index - 40), index);
    const name = head.slice(head.search(/(?:\b(?:api|secret|access) |(?<![\w-])[\w-]*)$/i)) + word;
    if (HARMLESS_NAME.test(name)) continue;
    const kind = /^p/i.test(word) ? 'password' : 'secret value';
    const isHeader = /^(?:authorization|cookie|bearer|basic)/i.test(whole);
    for (const { isLoose, ...span } of valuesAround(text, end, head + whole, isHeader)) {
      const value = text.slice(span.start, span.end);
      if (!isLoose) done = span.end;
      if (isShortened(text, span.end - 1) || !isSecret(name, kind, value, isLoose)) continue;
      done = span.end;
      yield { kind, ...span };
    }
  }
}

function isSecret(name: string, kind: NamedSecret['kind'], value: string, isLoose = false): boolean {
  if (value.length < 8 || (value.length < 40 && isSelfDescribing(value))) return false;
  // After a plain word, as in "fixed the token 63e8950a…", that is a commit.
  if (isLoose && (!isGenerated(value) || (!/[_-]|^[A-Z]+$/.test(name) && /^[0-9a-f]{40}$/.test(value)))) return false;
  const isUnlikeAnId =
    value.length >= 10 && /(?:secret|token|api.?key|auth|authorization)$/i.test(name) && isGenerated(value);
  const mayBeChosen = kind === 'password' || /^[A-Z0-9_]*SECRET(?:_KEY)?$/.test(name) || isUnlikeAnId;
  return (mayBeChosen && isChosenPassword(value) && isMixed(value)) || isRandomKey(value);
}

function* valuesAround(
  text: string,
  offset: number,
  lead: string,
  isHeader: boolean,
): Iterable<Span & Pick<Layout, 'isLoose'>> {
  for (const { gap, before, after, value, isLoose } of isHeader ? HEADER_LAYOUTS : LAYOUTS) {
    const match = matchAt(gap, text, offset);
    if (!match || before?.test(lead) === false) continue;
    const start = offset + match[0].length;
    const found = matchAt(value ?? (match[1] ? QUOTED_VALUE : BARE_VALUE), text, start)?.[0] ?? '';
    if (!found || (after && !matchAt(after, text, start + found.length))) continue;
    yield { start, end: start + found.replace(/[.)\]]{1,2}$/, '').length, isLoose };
  }
  if (isHeader) return;
  const from = Math.max(0, offset - 300);
  const above = text.slice(from, offset);
  const first = /(?:name|key)["']? ?[:=] ?["']?[\w/.-]*$/i.test(lead) && VALUE_FIRST.exec(above);
  if (first) yield { start: from + first.index, end: from + first.index + first[0].length, isLoose: true };
  if (!matchAt(/["`]?(?: {2}| ?[|│\t,;\r\n])/y, text, offset)) return;
  const [line = '', previous = ''] = above.split('\n').reverse();
  // Below a row with such a name, this one is a row too, and no head.
  if ((from > 0 && line === above) || (/[|│\t,;]| {2}/.test(previous) && previous.search(TELLING_WORD) >= 0)) return;
  for (const cell of cellsBelow(text, offset - line.length, offset)) yield { ...cell, isLoose: true };
}

/** The cells of the column whose head ends at `offset`. */
function* cellsBelow(text: string, lineStart: number, offset: number): Iterable<Span> {
  const lineAt = (start: number): string => matchAt(/[^\n]{0,500}(?:\n|$)/y, text, start)?.[0] ?? '';
  let line = lineAt(lineStart);
  const heads = [...line.matchAll(CELL)];
  const column = heads.findIndex((head) => lineStart + head.index + head[0].length === offset);
  if (heads.length < 2 || column < 0 || heads.some(([head]) => head.length > 30 || /[:=(.]/.test(head))) return;
  for (let [start, row] = [lineStart + line.length, 0]; row < MAX_ROWS; start += line.length, row++) {
    line = lineAt(start);
    const cells = [...line.matchAll(CELL)];
    const cell = cells[column];
    if (cells.length !== heads.length && !/^[-+=─┼├┤ |:]+\r?\n/.test(line)) return;
    if (cell && !cell[0].includes(' ')) yield { start: start + cell.index, end: start + cell.index + cell[0].length };
  }
}

/** Docs show the first characters of a value and then dots. */
export function isShortened(text: string, end: number): boolean {
  return /\.\.\.|…/.test(text.slice(end, end + 4));
}

export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
