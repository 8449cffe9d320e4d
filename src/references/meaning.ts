// Whether a new name can stand in for an old one unasked. "Never recreate `old.ts`" must not become a ban on the new file.
import type { Document } from '../document/document.js';
import { type MarkdownNode, spanOf } from '../document/markdown.js';
import { contextOf } from '../document/outline.js';
import { REACH } from '../document/sentences.js';
import { asWords, type Cue, cue } from './cues.js';
import { masked, type Placed, Wording } from './wording.js';

/** Anything that may warn off a name, or speak of its past. A needless match only makes a fix a suggestion. */
const DOUBT: Cue = cue(
  asWords(
    `no|not|nor|never|none|nothing|nobody|neither|cannot|\\w+n't|dont|without|except|unless|until|avoid\\w*|stop\\w*|refrain|beware|
    forbid\\w*|prohibit\\w*|ban(?:s|ned)?|disallow\\w*|discourag\\w*|reject\\w*|refus\\w*|resist|off.limits|away|clear of|hands off|leave|
    ignor\\w*|skip\\w*|forget|wrong|bad|broken|mistake\\w*|anti-?patterns?|incorrect|deprecat\\w*|legacy|old(?:er)?|obsolete|outdated|
    stale|dead|gone|unused|frozen|retir\\w*|sunset\\w*|phas\\w+ out|abandon\\w*|archiv\\w*|former\\w*|previous\\w*|original\\w*|histor\\w*|
    once|was|were|had|used to|going|remov\\w*|delet\\w*|drop\\w*|replac\\w*|renam\\w*|mov(?:e|es|ed|ing)|migrat(?:e|es|ed|ing)|
    port(?:ed|ing)|supersed\\w*|success?or|predecessor|became|becomes?|recreat\\w*|reintroduc\\w*|resurrect\\w*|restor\\w*|revert\\w*|
    instead|rather|prefer\\w*|favou?r|versus|vs|unlike|temporar\\w*|shim|stub|alias|compat\\w*|re-?exports?|upstream|
    nicht|nie|niemals|kein\\p{L}*|veraltet|verboten|statt|alte?[nrs]?|ne|pas|jamais|obsolète|interdit|ancien\\p{L}*|évite\\p{L}*|
    nunca|não|evit\\p{L}+|obsolet[oa]|prohibido|antig\\p{L}+|non|mai|vietato|niet|nooit|geen|verouderd|inte|aldrig|ikke|ej|
    jangan|tidak|usang|älä|ei|nem|nu|asla|kullanma\\p{L}*|не|нет|никогда|нельзя|устарел\\p{L}*|вместо|запрещ\\p{L}+|стар\\p{L}+|избега\\p{L}+`,
  ),
  '[不别勿禁弃废旧删无没非曾❌✗✘🚫⛔⚠→]|避免|已|原|->|=>|~~',
);

/** Words that only English has. */
const ENGLISH: Cue = cue(
  asWords(
    `the|and|are|see|read|use|uses|edit|update|run|call|check|with|from|through|lives?|holds?|has|have|contains?|defines?|defined|
    handles?|this|that|each|every|all|always|when|before|after|go|goes|keep|add|write|start|look|follow|must|should|for|at|is in`,
  ),
);

/**
 * True only for a plain statement, in words that we can read, of where something is or what it does.
 * `isUnchanged`: the line stood as it is while the old name was right, so its author was not writing about the change.
 */
export function keepsMeaning(document: Document, mention: Placed, isUnchanged: boolean): boolean {
  const { block, start, end } = mention;
  const { headings, leadIns, row } = contextOf(document, block);
  const wordsOf = (node: MarkdownNode): string => {
    const span = spanOf(node);
    const isOwn = span.start <= start && start < span.end;
    const from = Math.max(span.start, (isOwn ? start : span.end) - REACH);
    const text = document.text.slice(from, Math.min(span.end, end + REACH));
    return masked(text.replace(/^`{3,}.*|`{3,}$/g, '')).replace(/[\w-]+(?:\.\w+)+|[\w-]+\//g, '§');
  };
  const own = wordsOf(row);
  const above = [...leadIns, ...headings.slice(0, 2)].map(wordsOf);
  if ([own, ...above].some((words) => DOUBT.test(words))) return false;
  if (![own, ...above].every(isKnownScript)) return false;
  const wording = new Wording(document, mention);
  if (wording.isPlace || wording.isReference || !/\p{L}/u.test(own)) return true;
  if (!isUnchanged || /\p{L}/u.test(own.replace(/[a-z]/gi, ''))) return false;
  return ENGLISH.test(own) || wording.isEntry || /^[^§]{0,30}: ?§\.?$/.test(own) || block.type === 'code';
}

// Japanese and Korean negate at the end of a verb, which no list of words can follow.
function isKnownScript(words: string): boolean {
  return !/\p{L}/u.test(words.replace(/[a-zäöüßéèêàçñáíóúãõа-яё\u4e00-\u9fff]/gi, ''));
}
