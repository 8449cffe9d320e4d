// All output passes through here, so every pattern starts at a fixed word and looks a bounded way round it.
import { oncePer, unique } from './collections.js';
import { replaceSpans, type Span } from './lines.js';
import { isShortened, matchAt, namedSecrets, TELLING_WORD } from './secret-names.js';
import { ANY_SHAPE, SHAPE_KINDS } from './secret-shapes.js';
import { isChosenPassword, isDressedUp, isMixed, isSelfDescribing, isStandIn } from './secret-values.js';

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
  if (text.includes('\0') && /(?:[^\0]\0){8}/.test(text)) return secretsBetweenNuls(text);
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

/** UTF-16 that is read as UTF-8 has a NUL beside each letter. */
function secretsBetweenNuls(text: string): Secret[] {
  const secrets = findSecrets(text.replaceAll('\0', ''));
  const offsets = secrets.length > 0 ? Array.from(text.matchAll(/[^\0]/g), ({ index }) => index) : [];
  return secrets.map((it) => ({ ...it, start: offsets[it.start] ?? 0, end: (offsets[it.end - 1] ?? 0) + 1 }));
}

// Markdown may take some signs of a value for markup, and drop them.
const spellingsIn = oncePer(({ text }: { text: string }) => {
  const values = findSecrets(text).map(({ start, end }) => text.slice(start, end));
  return unique(values.flatMap((value) => [value, value.replace(/[*_~\\]/g, '')]));
});

/**
 * For words from a document that are about to be cut, reworded or made into a name, after which masking would miss
 * their secrets. Some show only by what stands around them in the document.
 */
export function maskWordsFrom(document: { text: string }, words: string): string {
  return maskSecrets(spellingsIn(document).reduce((text, value) => text.replaceAll(value, '[masked]'), words));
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
  /\b(?:curl [^\n]{0,200}?(?<= )(?:-u|--user) ["']?[\w.@-]{1,64}:|mysql(?:dump)? [^\n]{0,200}?(?<= )-p["']?|(?:sshpass|(?:docker|podman|az|oc) login|mongosh|sqlcmd) [^\n]{0,200}?(?<= )-[pP] ?["']?|redis-cli [^\n]{0,200}?(?<= )-a ["']?)([^\s"'`]{8,200})/g;

function* passwordArguments(matches: Matches): Iterable<Secret> {
  for (const match of matches) {
    const [, password = ''] = match;
    if (!isChosenPassword(password) || !isMixed(password) || isSelfDescribing(password)) continue;
    yield { kind: 'password', isCertain: false, ...endingAt(match, password) };
  }
}

const BASIC_CREDENTIALS = /\bBasic ([A-Za-z0-9+/]{12,400}={0,2})/g;

// Base64 of ordinary words need not look random, so the password is judged as it was typed.
function* basicCredentials(matches: Matches): Iterable<Secret> {
  for (const match of matches) {
    const [, encoded = ''] = match;
    const password = /^[!-9;-~]*:([ -~]+)$/.exec(Buffer.from(encoded, 'base64').toString('latin1'))?.[1];
    if (password && isChosenPassword(password))
      yield { kind: 'password', isCertain: false, ...endingAt(match, encoded) };
  }
}

function* namedValues(words: Matches, text: string): Iterable<Secret> {
  for (const secret of namedSecrets(words, text)) yield { ...secret, isCertain: false };
}

const DETECTORS: { pattern: RegExp; secretsIn: (matches: Matches, text: string) => Iterable<Secret> }[] = [
  { pattern: KEY_BEGIN, secretsIn: privateKeys },
  { pattern: ANY_SHAPE, secretsIn: issuedKeys },
  { pattern: URL_PASSWORD, secretsIn: urlPasswords },
  { pattern: PASSWORD_ARGUMENT, secretsIn: passwordArguments },
  { pattern: BASIC_CREDENTIALS, secretsIn: basicCredentials },
  { pattern: TELLING_WORD, secretsIn: namedValues },
];

// matchAll copies its pattern on each call, which costs more than the search in the many texts that have no match.
function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = matchAt(pattern, text, 0); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** The span of `tail`, with which the match ends. */
function endingAt(match: RegExpExecArray, tail: string): Span {
  const end = match.index + match[0].length;
  return { start: end - tail.length, end };
}
