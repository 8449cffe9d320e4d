import { parseMarkdown, plainTextOf, spanOf } from '../../document/markdown.js';
import type { Rule } from '../../rules/rule.js';
import { type Replacement, replaceSpans } from '../../text/lines.js';
import type { Paint } from '../../text/paint.js';
import { tableLines } from '../../text/table.js';

export function ruleListText(rules: readonly Rule[], paint: Paint): string {
  const rows = tableLines(rules.map(({ id, summary }) => [paint.bold(id), summary]));
  return [...rows, '', paint.dim('agentbrief explain RULE gives an example and the reason')].join('\n');
}

/** A rule's page as it is written, with its headings in bold and its code blocks indented instead of fenced. */
export function rulePageText(page: string, paint: Paint): string {
  const replacements = parseMarkdown(page).children.flatMap((node): Replacement[] => {
    if (node.type === 'heading')
      return [{ ...spanOf(node), text: paint.bold(`${'#'.repeat(node.depth)} ${plainTextOf(node)}`) }];
    return node.type === 'code' ? [{ ...spanOf(node), text: node.value.replace(/^(?=.)/gm, '    ') }] : [];
  });
  return replaceSpans(page, replacements).trimEnd();
}
