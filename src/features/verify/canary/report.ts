import type { Paint } from '../../../text/paint.js';
import { printableLine } from '../../../text/printable.js';
import { tableLines } from '../../../text/table.js';
import { counted, listed } from '../../../text/words.js';
import type { AnswerVerdict, JudgedAnswer } from './answer.js';
import type { Canary } from './create.js';

const STATUSES = { arrived: 'arrived', missing: 'missing', unexpected: 'unexpected: it came, and was not predicted' };
/** Of one status. The JSON names all files. */
const MAX_ROWS = 15;

export function describeCanary({ agents, folder, question, files }: Canary, paint: Paint): string {
  const choice = agents.length > 1 ? ' --agent ID' : '';
  return [
    `Made a copy with a passphrase at the end of ${counted(files.length, 'file')}, for ${listed(agents)}.`,
    `1. Open this folder in the agent, and start a new chat:\n\n   ${paint.bold(printableLine(folder))}`,
    `2. Ask this question:\n\n   ${printableLine(question)}`,
    `3. Save the reply in a file, and run:\n\n   agentbrief verify --answer FILE${choice}`,
  ].join('\n\n');
}

export function describeAnswer({ agents, temporaryFolder }: JudgedAnswer, paint: Paint): string {
  const closing = [
    agents.length > 1 && 'Say which agent replied with --agent.',
    agents.some(({ status }) => status === 'differs') &&
      'A model can overlook a passphrase, or open a file to find one: ask again in a new chat to be sure.',
    `When you are done, delete ${printableLine(temporaryFolder)}`,
  ];
  return [...agents.map((verdict) => describeVerdict(verdict, paint)), closing.filter(Boolean).join('\n')].join('\n\n');
}

function describeVerdict({ agent, status, modelledVersion, files }: AnswerVerdict, paint: Paint): string {
  const mark = (agrees: boolean): string => (agrees ? paint.green('✓') : paint.red('✗'));
  const rows = (['arrived', 'missing', 'unexpected'] as const).flatMap((kind) => {
    const alike = files.filter((file) => file.status === kind);
    const names = alike.slice(0, MAX_ROWS).map(({ path }) => printableLine(path));
    if (alike.length > MAX_ROWS) names.push(counted(alike.length - MAX_ROWS, 'more file'));
    return names.map((name, i) => {
      const doubt = kind === 'missing' && alike[i]?.isUncertain ? '; its documentation leaves this open' : '';
      return [`${mark(kind === 'arrived')} ${name}`, STATUSES[kind] + doubt];
    });
  });
  const absent = files.filter((file) => file.status === 'absent').length;
  if (absent > 0) rows.push([`${mark(true)} ${counted(absent, 'other file')}`, 'stayed away, as predicted']);
  const finding = status === 'agrees' ? 'agrees with' : 'differs from';
  const heading = `${mark(status === 'agrees')} ${paint.bold(agent)} ${finding} the prediction (modelled: ${modelledVersion})`;
  return [heading, ...tableLines(rows).map((line) => `  ${line}`)].join('\n');
}
