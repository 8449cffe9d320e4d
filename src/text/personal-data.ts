import type { Span } from './lines.js';

export interface PersonalDatum extends Span {
  kind: 'email address' | 'phone number';
}

// Anchored on the "@", so that text without one costs next to nothing.
const EMAIL = /@(?<=(?<![\w.+:/@-])([\w.+-]{1,64})@)((?:[a-z0-9-]{1,63}\.){1,6}[a-z]{2,24})(?![\w/@-]|:\S|\.\w)/gi;
const NOBODYS_DOMAIN =
  /(?:^|[.-])(?:example|test|invalid|local|localhost|internal|noreply|acme|(?:your|my)?-?(?:domain|company|org|host|server|email)|foo|bar|gserviceaccount|googlegroups|lists)(?:[.-]|$)|^\d+x\.|\.(?:png|jpe?g|svg|webp|js|ts|json|md|ya?ml|service|patch)$/i;
const ROLE =
  /(?:^|[.+_-])(?:no-?reply|git|bot|ci|admin|root|info|hello|hi|help|support|security|contact|team|dev|devs|eng|engineering|ops|oss|opensource|maintainers?|conduct|legal|privacy|press|sales|billing|abuse|feedback|community|docs|mail|email|user|users|name|you|your|me|test|example|foo|someone|ubuntu|deploy|\w*agent|claude|codex|copilot|openhands)\d*(?:$|[.+_-])/i;
// Only with a country code or a label: other groups of digits are too often something else.
const PHONE =
  /(?<![\w+])\+\d{1,3}(?:[ .-]\(?\d{1,5}\)?){2,5}(?![\w:])|\b(?:phone|mobile|tel|call)\b[^\n\d+]{0,20}?(\+\d{10,14}|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4})\b/gi;
const MAY_HOLD_PHONE = /\+\d|\d{4}/;
const NOBODYS_NUMBER = /55501\d\d$|1234567|^1?555|0{6}/;

/** In order of position. Addresses of teams and robots, and those reserved for examples, are nobody's. */
export function findPersonalData(text: string): PersonalDatum[] {
  const found: PersonalDatum[] = [];
  for (const { 0: tail, 1: local = '', 2: domain = '', index } of text.matchAll(EMAIL)) {
    if (local.length < 2 || ROLE.test(local) || NOBODYS_DOMAIN.test(domain)) continue;
    found.push({ kind: 'email address', start: index - local.length, end: index + tail.length });
  }
  for (const { 0: whole, 1: number = whole, index } of MAY_HOLD_PHONE.test(text) ? text.matchAll(PHONE) : []) {
    const digits = number.replace(/\D/g, '');
    if (digits.length < 10 || digits.length > 15 || NOBODYS_NUMBER.test(digits)) continue;
    found.push({ kind: 'phone number', start: index + whole.length - number.length, end: index + whole.length });
  }
  return found.sort((a, b) => a.start - b.start);
}
