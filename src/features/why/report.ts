import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { tableLines } from '../../text/table.js';
import { listed } from '../../text/words.js';
import type { Answer, Outcome } from './answer.js';
import type { Place, WhyResult } from './why.js';

const MAX_QUOTED = 160;

export function whyText({ matches, more }: WhyResult, paint: Paint): string {
  const blocks = matches.map(({ agents, text, ...place }) => {
    const quoted = text
      ? [paint.dim(printableLine(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text))]
      : [];
    const rows = agents.flatMap((answer) => rowsOf(answer, paint));
    return [paint.bold(spell(place)), ...quoted, ...tableLines(rows)].join('\n');
  });
  if (more.length > 0)
    blocks.push(`Also at ${listed(more.map(spell), 3)}. Ask about one with: agentbrief why FILE:LINE`);
  const hasDocumented = matches[0]?.agents.some(({ basis }) => basis === 'documented');
  return `${blocks.join('\n\n')}\n${hasDocumented ? `\n${paint.dim('* from documentation, not observed')}` : ''}`;
}

function spell({ file, line }: Place): string {
  return printableLine(line === undefined ? file : `${file}:${line}`);
}

function rowsOf({ agent, basis, outcomes }: Answer, paint: Paint): string[][] {
  const lines = outcomes.flatMap(({ startFolder, message, help, uncertain }) => [
    printableLine(
      outcomes.length > 1 ? `from ${startFolder === '.' ? 'the root' : `${startFolder}/`}: ${message}` : message,
    ),
    ...(uncertain ? [paint.dim(`uncertain: ${uncertain}`)] : []),
    ...(help ? [paint.cyan(printableLine(help))] : []),
  ]);
  const name = `${signOf(outcomes[0]?.arrives, paint)} ${agent}${basis === 'documented' ? '*' : ''}`;
  return lines.map((line, i) => [i === 0 ? name : '', line]);
}

function signOf(arrives: Outcome['arrives'] | undefined, paint: Paint): string {
  if (arrives === 'never') return paint.red('✗');
  return arrives === 'partly' ? paint.yellow('!') : paint.green('✓');
}
