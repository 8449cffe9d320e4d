import { readFileSync } from 'node:fs';
import { ruleListText, rulePageText } from '../../features/check/rule-page.js';
import { RULE_IDS, RULES } from '../../rules/list.js';
import type { Rule } from '../../rules/rule.js';
import { AgentbriefError, causeOf } from '../../text/errors.js';
import { closest } from '../../text/words.js';
import type { ExitCode, Invocation } from '../invocation.js';

// From dist/, where the build puts this module.
const PAGES = new URL('../docs/rules/', import.meta.url);

export function run(invocation: Invocation, [name]: [string?]): ExitCode {
  const isJson = invocation.format === 'json';
  if (name === undefined) {
    const rules = RULES;
    if (isJson) invocation.printJson({ rules: rules.map(({ id, summary }) => ({ rule: id, summary })) });
    else invocation.print(ruleListText(rules, invocation.paint));
    return 0;
  }
  const { id, summary } = ruleNamed(name);
  const page = pageOf(id);
  if (isJson) invocation.printJson({ rule: id, summary, page });
  else invocation.print(rulePageText(page, invocation.paint));
  return 0;
}

function ruleNamed(name: string): Rule {
  const wanted = name.toLowerCase().replaceAll('_', '-');
  const rule = RULES.find(({ id }) => id === wanted);
  if (rule) return rule;
  const guess = closest(wanted, RULE_IDS) ?? RULE_IDS.find((id) => wanted.length > 2 && id.includes(wanted));
  const help = guess ? `did you mean ${guess}?` : 'agentbrief explain lists them';
  throw new AgentbriefError(`unknown rule "${name}"; ${help}`);
}

function pageOf(id: string): string {
  try {
    return readFileSync(new URL(`${id}.md`, PAGES), 'utf8');
  } catch (error) {
    throw new AgentbriefError(`cannot read the page of ${id}: ${causeOf(error)}; install agentbrief again`);
  }
}
