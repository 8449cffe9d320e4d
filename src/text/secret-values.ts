// Tells a value that someone may really use from one that only shows where a value goes.

const STAND_IN = /example|placeholder|redacted|changeme|dummy|x{5}|0{8}/i;
// Short words turn up in random text by chance, so they count only where they stand apart.
const STAND_IN_WORD =
  /(?:^|[^A-Za-z0-9])(?:your|my|here|dummy|fake|sample|test|mock|demo|insert|replace|change|todo|some|xxx+)(?![a-z0-9])/i;
const REFERENCE = /^[$%@<[{(/~.\\]|\$[{(]|\{\{|\.\.\.|\*\*\*|[<>]|^[a-z][a-z0-9+]*:\/\/|^(?:arn|env|file|vault):/;
const CODE = /^[A-Za-z_][\w.]*[([]|^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+$|^[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$/;
const STOCK_PASSWORD =
  /^(?:(?:your|my|the|new|old|db|app|dev|local|test|demo|user|admin|root|guest|super|strong|secure|secret|p[a@]ss(?:w[o0]r?d)?|pwd?|token|key|api|access|postgres|mysql|redis|minio|foo|bar|abc|qwerty)[-_]?){1,4}\d{0,8}[!.]?$/i;

/** For the random part of a key that a prefix has already told apart. */
export function isStandIn(value: string): boolean {
  return STAND_IN.test(value) || isSpelledOut(value) || new Set(value.slice(0, 64)).size < 6 || isCounting(value);
}

/** For the value of a name such as API_KEY: long, and not made of words. */
export function isRandomKey(value: string): boolean {
  if (value.length < 12 || isNotAValue(value) || isStandIn(value) || !/^[\w+/=.:~-]+$/.test(value)) return false;
  if (value.length < 16) return changesIn(value) >= 4 && /^(?=.*[a-z])(?=.*[A-Z])[^\W_]+$/.test(value);
  return changesIn(value) >= 4 || (value.match(/[a-z][A-Z]/g)?.length ?? 0) >= value.length / 5;
}

/** Unlike a word, a type, a date, a file or a short commit id, even with nothing around it to say so. */
export function isGenerated(value: string): boolean {
  if (/^\d{4}-\d\d-|^v?\d+\.\d|\.[a-z]{1,5}(?::\d+)?$|^[0-9a-f]{0,15}$|[^!-~]|\w[=(]\w|\]\(/.test(value)) return false;
  if (/^[A-Z][a-z]{3,}[A-Za-z]*[!@#$%&*]?(?:\d{4}[!@#$%&*]?|\d+[!@#$%&*])$/.test(value)) return true;
  if (/^[A-Za-z]{16,}$/.test(value))
    return (value.match(/[a-z][A-Z]/g)?.length ?? 0) >= value.length / 4 && !/[a-z]{3}[A-Z][a-z]{3}/.test(value);
  if (/[!#$%&*]\w/.test(value) && changesIn(value) >= 2 && /[a-z]/.test(value) && /[A-Z]/.test(value)) return true;
  // Each part of "oauth2-k8s-e2e" is a word.
  const parts = value.split(/[-_/.:]/);
  return parts.some((part) => changesIn(part) >= 3 && part.length >= 8) || changesIn(value) >= 8;
}

function changesIn(value: string): number {
  return value.match(/[A-Za-z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
}

/** People choose passwords, so words are allowed, but not the ones that every tutorial uses. */
export function isChosenPassword(value: string): boolean {
  if (value.length < 6 || isNotAValue(value) || STAND_IN.test(value) || STAND_IN_WORD.test(value)) return false;
  return !STOCK_PASSWORD.test(value) && new Set(value).size > 3 && !isCounting(value);
}

/** Stock words, but dressed up as someone would to pass a password policy, as in "SuperSecret42". */
export function isDressedUp(value: string): boolean {
  return /^[A-Z].*[a-z][A-Z].*\d!?$/.test(value) && STOCK_PASSWORD.test(value) && !/your|my|test|demo/i.test(value);
}

/** Letters with digits or signs, as a password policy asks for, and unlike a word of a sentence. */
export function isMixed(value: string): boolean {
  return value.length >= 8 && /[A-Za-z]/.test(value) && /\d|[!@#$%^&*+]./.test(value);
}

/** A value that describes itself, as in "DockerTest1!" or "random_32_char_string". */
export function isSelfDescribing(value: string): boolean {
  return /^(?:argon2|[bs]crypt|pbkdf2|sha-?\d)|password|secret|test|pass(?![a-z])|^(?:(?:[a-z]+|\d+)[-_]){2,}(?:[a-z]+|\d+)$/i.test(
    value,
  );
}

function isNotAValue(value: string): boolean {
  return REFERENCE.test(value) || CODE.test(value);
}

function isSpelledOut(value: string): boolean {
  return (
    (STAND_IN_WORD.test(value) && value.length < 60) || /^(?:[a-z]+[-_])+[a-z]+$|^(?:[A-Z]+[-_])+[A-Z]+$/.test(value)
  );
}

/** Mostly runs such as "abcdef" and "123456". */
function isCounting(value: string): boolean {
  const lower = value.toLowerCase();
  let steps = 0;
  for (let i = 1; i < lower.length; i++) steps += Number(lower.charCodeAt(i) === lower.charCodeAt(i - 1) + 1);
  return steps > value.length * 0.7;
}
