// Run this after a build to write docs/rules/README.md from the rules' own summaries.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export function ruleIndex() {
  const { rules } = JSON.parse(execFileSync(process.execPath, ['dist/cli.js', 'explain', '--format', 'json']));
  const items = rules.map(({ rule, summary }) => `- [${rule}](${rule}.md): ${summary}`);
  return `<!-- Written by scripts/rule-index.mjs. -->

# Rules

An error is provable, a warning is very likely, and a hint is advice that never fails a run.
\`agentbrief explain RULE\` prints a rule's page, and \`"rules"\` in \`agentbrief.json\` sets its level or turns it off.

${items.join('\n')}
`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync('docs/rules/README.md', ruleIndex());
