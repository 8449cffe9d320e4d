// All output passes through here, so every pattern starts at a fixed word and looks a bounded way round it.
import { replaceSpans, type Span } from './lines.js';
import { ANY_SHAPE, SHAPE_KINDS } from './secret-shapes.js';
import { isChosenPassword, isDressedUp, isMixed, isRandomKey, isSelfDescribing, isStandIn } from './secret-values.js';

export interface Secret extends Span {
  /** What it looks like, as in "GitHub token". */
  kind: string;
  /** Its shape leaves no doubt. Otherwise it may be a sample or a development default. */
  isCertain: boolean;
}

type Matches = readonly RegExpExecArray[];

/** As in "pwd=" and eight characters. */
const SHORTEST = 12;

/** In order of position, without overlaps. */
export function findSecrets(text: string): Secret[] {
  if (text.length < SHORTEST) return [];
  const found: Secret[] = [];
  for (const { pattern, secretsIn } of DETECTORS) {
    const matches = matchesOf(pattern, text);
    if (matches.length > 0) for (const secret of secretsIn(matches, text)) found.push(secret);
  }
  if (found.length === 0) return found;
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else secrets.push(secret);
  }
  return secrets;
}

/** Keeps the line ends inside a secret, so that line numbers hold. */
export function maskSecrets(text: string): string {
  const masks = findSecrets(text).map(({ start, end }) => {
    return { start, end, text: text.slice(start, end).replace(/[^\r\n]+/g, '[masked]') };
  });
  return replaceSpans(text, masks);
}

const KEY_BEGIN = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
// A line of the body may sit in a quotation, a diff or a string, after headers such as "Proc-Type: 4,ENCRYPTED".
const KEY_LINE =
  /(?:\\[rn]|[^A-Za-z0-9]){1,80}?(?:([A-Za-z0-9+/=]{16,})|(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{0,80})/y;
const KEY_END = /[\s\S]{0,200}?-----END [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/y;

function* privateKeys(begins: Matches, text: string): Iterable<Secret> {
  for (const begin of begins) {
    let end = begin.index + begin[0].length;
    let body = '';
    for (let line = matchAt(KEY_LINE, text, end); line; line = matchAt(KEY_LINE, text, end)) {
      if (line[0].includes('-----')) break;
      body += line[1] ?? '';
      end += line[0].length;
    }
    const closing = matchAt(KEY_END, text, end)?.[0] ?? '';
    const isWhole = /^\s*-----/.test(closing) && !isStandIn(body);
    const least = isShortened(text, end) ? 100 : isWhole ? 20 : 40;
    if (body.length < least || new Set(body.slice(0, 200)).size < 10) continue;
    end += closing.length;
    yield { kind: 'private key', isCertain: true, start: begin.index, end };
  }
}

function* issuedKeys(matches: Matches): Iterable<Secret> {
  for (const match of matches) {
    const group = match.findIndex((part, i) => i > 0 && part !== undefined);
    if (isStandIn(match[group] ?? '')) continue;
    const kind = SHAPE_KINDS[group - 1] ?? 'key';
    // Many web tokens are expired samples, or public by design.
    yield { kind, isCertain: kind !== 'JSON web token', ...endingAt(match, match[0]) };
  }
}

const URL_PASSWORD = /:\/\/([^\s:/@]{0,100}):(?!\d{1,5}[?#])([^\s/`"]{1,200})(?=@([\w[$<{][\w.-]{0,100}))/g;
const LOCAL_HOST = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|host\.docker\.internal|[^.]+)$/;

function* urlPasswords(matches: Matches): Iterable<Secret> {
  for (const match of matches) {
    const [, user = '', password = '', host = ''] = match;
    const isLocal = LOCAL_HOST.test(host);
    const isChosen = isChosenPassword(password);
    if (password === user || !(isChosen || (isDressedUp(password) && !isLocal && !host.includes('example')))) continue;
    // A plain word for a database on one's own machine is a development default.
    if (!isMixed(password) && (isLocal || /pass|secret|token|key/i.test(password))) continue;
    yield {
      kind: 'password in a URL',
      isCertain: isChosen && !isLocal && isMixed(password),
      ...endingAt(match, password),
    };
  }
}

const PASSWORD_ARGUMENT =
  /\b(?:curl [^\n]{0,200}?(?<= )(?:-u|--user) ["']?[\w.@-]{1,64}:|mysql(?:dump)? [^\n]{0,200}?(?<= )-p["']?)([^\s"'`]{8,200})/g;

function* passwordArguments(matches: Matches): Iterable<Secret> {
  for (const match of matches) {
    const [, password = ''] = match;
    if (!isChosenPassword(password) || !isMixed(password) || isSelfDescribing(password)) continue;
    yield { kind: 'password', isCertain: false, ...endingAt(match, password) };
  }
}

// In a sentence or a table, only a quoted value is taken for one.
const NAMED =
  /(secret|token|key|credentials?|salt|pass(?:word|wd|phrase)?|pwd)(?:_base)?["'`*]{0,3} {0,8}(?::=|=>|[:=]|(?<= )(?:is|\|)(?= ["'`]))[* \t]{0,8}(["'`]?)|\b(?:Bearer|Basic) /gi;
const QUOTED_VALUE = /[!#-&(-_a-~]+/y;
const BARE_VALUE = /(?:(?!&\w{1,40}=)[!#-&(-+\--:<-[\]-_a-{~]){1,4096}/y;
const HARMLESS_NAME =
  /(?:public|publishable|pub|site|anon|cache|idempotency|primary|foreign|partition|sort|object|s3|page|next|continuation|gpg|signing|host)[-_]?(?:key|token)$|bypass$/i;

function* namedValues(matches: Matches, text: string): Iterable<Secret> {
  let done = 0;
  for (const match of matches) {
    const [lead, word = '', quote] = match;
    const start = match.index + lead.length;
    if (start < done) continue;
    const value = matchAt(quote ? QUOTED_VALUE : BARE_VALUE, text, start)?.[0].replace(/[.)\]]{1,2}$/, '') ?? '';
    done = start + value.length;
    if (value.length < 8 || isShortened(text, done - 1)) continue;
    const name =
      (/(?:\b(?:api|secret|access) |[\w-]*)$/i.exec(text.slice(Math.max(0, match.index - 40), match.index))?.[0] ??
        '') + word;
    if (HARMLESS_NAME.test(name) || /^(?:key|pass)$/i.test(name)) continue;
    const isPassword = /^p/i.test(word);
    const isChosen =
      (isPassword || /^[A-Z0-9_]*SECRET(?:_KEY)?$/.test(name)) && isChosenPassword(value) && isMixed(value);
    if ((!isChosen && !isRandomKey(value)) || (value.length < 40 && isSelfDescribing(value))) continue;
    yield { kind: isPassword ? 'password' : 'secret value', isCertain: false, start, end: done };
  }
}

const DETECTORS: { pattern: RegExp; secretsIn: (matches: Matches, text: string) => Iterable<Secret> }[] = [
  { pattern: KEY_BEGIN, secretsIn: privateKeys },
  { pattern: ANY_SHAPE, secretsIn: issuedKeys },
  { pattern: URL_PASSWORD, secretsIn: urlPasswords },
  { pattern: PASSWORD_ARGUMENT, secretsIn: passwordArguments },
  { pattern: NAMED, secretsIn: namedValues },
];

/** Docs show the first characters of a value and then dots. */
function isShortened(text: string, end: number): boolean {
  return /\.\.\.|…/.test(text.slice(end, end + 4));
}

// matchAll copies its pattern on each call, which costs more than the search in the many texts that have no match.
function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = matchAt(pattern, text, 0); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** The span of `tail`, with which the match ends. */
function endingAt(match: RegExpExecArray, tail: string): Span {
  const end = match.index + match[0].length;
  return { start: end - tail.length, end };
}
