// All output passes through here, so every pattern starts at a fixed word and looks a bounded way round it.
import { replaceSpans, type Span } from './lines.js';
import { ANY_SHAPE, SHAPE_KINDS } from './secret-shapes.js';
import { isChosenPassword, isMixed, isRandomKey, isStandIn } from './secret-values.js';

export interface Secret extends Span {
  /** What it looks like, as in "GitHub token". */
  kind: string;
  /** Its own shape gives it away. Otherwise only the name beside it does. */
  isCertain: boolean;
}

/** In order of position, without overlaps. */
export function findSecrets(text: string): Secret[] {
  const found = [...privateKeys(text), ...issuedKeys(text), ...urlPasswords(text), ...namedValues(text)];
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

function* privateKeys(text: string): Iterable<Secret> {
  for (const begin of text.matchAll(KEY_BEGIN)) {
    let end = begin.index + begin[0].length;
    let body = '';
    for (let line = matchAt(KEY_LINE, text, end); line; line = matchAt(KEY_LINE, text, end)) {
      if (line[0].includes('-----')) break;
      body += line[1] ?? '';
      end += line[0].length;
    }
    if (body.length < 40 || new Set(body.slice(0, 200)).size < 10) continue;
    end += matchAt(KEY_END, text, end)?.[0].length ?? 0;
    yield { kind: 'private key', isCertain: true, start: begin.index, end };
  }
}

function* issuedKeys(text: string): Iterable<Secret> {
  for (const match of text.matchAll(ANY_SHAPE)) {
    const group = match.findIndex((part, i) => i > 0 && part !== undefined);
    if (isStandIn(match[group] ?? '')) continue;
    yield { kind: SHAPE_KINDS[group - 1] ?? 'key', isCertain: true, ...endingAt(match, match[0]) };
  }
}

const URL_PASSWORD = /:\/\/([^\s:/@]{0,100}):(?!\d{1,5}[?#])([^\s/`"]{1,200})(?=@([\w[$<{][\w.-]{0,100}))/g;
const LOCAL_HOST = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|host\.docker\.internal|[^.]+)$/;

function* urlPasswords(text: string): Iterable<Secret> {
  for (const match of text.matchAll(URL_PASSWORD)) {
    const [, user = '', password = '', host = ''] = match;
    if (password === user || !isChosenPassword(password)) continue;
    const isLocal = LOCAL_HOST.test(host);
    // A plain word for a database on one's own machine is a development default.
    if (!isMixed(password) && (isLocal || /pass|secret|token|key/i.test(password))) continue;
    yield { kind: 'password in a URL', isCertain: !isLocal && isMixed(password), ...endingAt(match, password) };
  }
}

const NAMED =
  /(secret|token|key|credentials?|salt|pass(?:word|wd|phrase)?|pwd)(?:_base)?["'`*]{0,3} {0,8}(?::=|=>|[:=])[* \t]{0,8}(["'`]?)|\b(?:Bearer|Basic) /gi;
const QUOTED_VALUE = /[!#-&(-_a-~]+/y;
const BARE_VALUE = /(?:(?!&\w{1,40}=)[!#-&(-+\--:<-[\]-_a-{~]){1,4096}/y;
const HARMLESS_NAME =
  /(?:public|publishable|pub|site|anon|cache|idempotency|primary|foreign|partition|sort|object|s3|page|next|continuation|gpg|signing|host)[-_]?(?:key|token)$|bypass$/i;

function* namedValues(text: string): Iterable<Secret> {
  let done = 0;
  for (const match of text.matchAll(NAMED)) {
    const [lead, word = '', quote] = match;
    const start = match.index + lead.length;
    if (start < done) continue;
    const value = matchAt(quote ? QUOTED_VALUE : BARE_VALUE, text, start)?.[0].replace(/[.)\]]{1,2}$/, '') ?? '';
    done = start + value.length;
    if (value.length < 8) continue;
    const name = (/[\w-]*$/.exec(text.slice(Math.max(0, match.index - 40), match.index))?.[0] ?? '') + word;
    if (HARMLESS_NAME.test(name) || /^key$/i.test(name)) continue;
    const isPassword = /^p/i.test(word);
    const isChosen = (isPassword || /^[A-Z0-9_]*SECRET$/.test(name)) && isChosenPassword(value) && isMixed(value);
    if (!isChosen && !isRandomKey(value)) continue;
    yield { kind: isPassword ? 'password' : 'secret value', isCertain: false, start, end: done };
  }
}

function matchAt(sticky: RegExp, text: string, offset: number): RegExpExecArray | null {
  sticky.lastIndex = offset;
  return sticky.exec(text);
}

/** The span of `tail`, with which the match ends. */
function endingAt(match: RegExpExecArray, tail: string): Span {
  const end = match.index + match[0].length;
  return { start: end - tail.length, end };
}
