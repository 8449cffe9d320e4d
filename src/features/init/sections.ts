import { groupBy } from '../../text/collections.js';
import { listed } from '../../text/words.js';
import type { Command, Commands } from './commands.js';
import type { Landmarks } from './landmarks.js';

/** What no file of the repository tells. Each is the text of the section with that id. */
export interface Answers {
  purpose?: string | undefined;
  scope?: string | undefined;
  data?: string | undefined;
  dependencies?: string | undefined;
  pitfalls?: readonly string[] | undefined;
}

export const TITLES = {
  purpose: 'Purpose',
  scope: 'What this is not',
  sources: 'Sources of truth',
  commands: 'Commands',
  boundaries: 'Boundaries',
  data: 'Data ownership',
  dependencies: 'Dependencies',
  pitfalls: 'Known pitfalls',
  verification: 'Verification',
  gates: 'Approval gates',
} as const;

export type SectionId = keyof typeof TITLES;

export const SECTION_IDS = Object.keys(TITLES) as SectionId[];

export interface Facts {
  commands: Commands;
  landmarks: Landmarks;
}

const MOST_GATED_COMMANDS = 5;

/** The lines of each section. One that has nothing to say has none. */
export function sectionsOf({ commands, landmarks }: Facts, answers: Answers): Record<SectionId, string[]> {
  return {
    purpose: asProse(answers.purpose),
    scope: asProse(answers.scope),
    sources: sourcesOfTruth(landmarks),
    commands: commandList(commands),
    boundaries: boundaries(landmarks),
    data: asProse(answers.data),
    dependencies: asProse(answers.dependencies),
    pitfalls: (answers.pitfalls ?? []).flatMap(asProse).map((pitfall) => `- ${pitfall}`),
    verification: verification(commands),
    gates: approvalGates(commands),
  };
}

function sourcesOfTruth({ contracts, pipelines, documents }: Landmarks): string[] {
  const ranks = [
    "The user's request.",
    `The code, its tests and its manifests${contracts.length > 0 ? `, with ${inCode(contracts)}` : ''}.`,
    ...(pipelines.length > 0 ? [`${inCode(pipelines)}, for what must pass.`] : []),
    documents.length > 0 ? `This file, then ${inCode(documents)}.` : 'This file.',
  ];
  return [
    'When two disagree, trust the earlier one and report the difference.',
    '',
    ...ranks.map((rank, i) => `${i + 1}. ${rank}`),
  ];
}

function commandList({ listed: commands, hasMore }: Commands): string[] {
  if (commands.length === 0)
    return ['Do not invent commands. If no file of this repository gives the one you need, ask.'];
  const linesOf = (group: readonly Command[]): string => group.map(({ line }) => `\`${line}\``).join(', ');
  const byFolder = groupBy(commands, ({ folder }) => folder);
  const inRoot = [...groupBy(byFolder.get('') ?? [], ({ job }) => job)].map(
    ([job, group]) => `- ${job}: ${linesOf(group)}`,
  );
  const below = [...byFolder].flatMap(([folder, group]) =>
    folder === '' ? [] : `- In \`${folder}/\`: ${linesOf(group)}`,
  );
  return [
    ...(inRoot.length > 0 ? ['In the repository root:', '', ...inRoot, ''] : []),
    ...(below.length > 0
      ? [hasMore ? 'In the largest of the other projects:' : 'In their own folders:', '', ...below, '']
      : []),
    'Do not invent commands: look any other up in the manifest of the folder you work in, or ask.',
  ];
}

function boundaries({ generated, lockFiles, migrations, pipelines }: Landmarks): string[] {
  const askFirst = ['adding or upgrading a dependency', 'changing a public interface'];
  if (pipelines.length > 0) askFirst.push(`editing ${inCode(pipelines)}`);
  return [
    '- Allowed: reading the code, making the edits that the task needs, and running local builds, tests and linters.',
    `- Ask first: ${askFirst.join('; ')}.`,
    '- Never commit secrets, and never weaken or delete a test to make it pass.',
    `- Never edit generated files by hand${generated.length > 0 ? ` (${inCode(generated)})` : ''}. Change their source and generate them again.`,
    ...(lockFiles.length > 0 ? [`- Change ${inCode(lockFiles)} only through the package manager.`] : []),
    ...(migrations.length > 0 ? [`- Never edit a merged migration (${inCode(migrations)}). Add a new one.`] : []),
    "- Keep the user's uncommitted changes: never reset, stash, overwrite or revert work that is not yours.",
  ];
}

function verification({ listed: commands }: Commands): string[] {
  const checks = commands.filter(({ job }) => ['Test', 'Lint', 'Type-check', 'Check'].includes(job));
  const isShort = checks.length <= 4 && checks.every(({ folder }) => folder === '');
  const step =
    checks.length === 0
      ? 'try the behaviour that you changed'
      : `run ${isShort ? inCode(checks.map(({ line }) => line)) : 'the test, lint and check commands of each folder that you changed'}`;
  return [
    `Before you finish, ${step}. Your final report lists:`,
    '',
    '- the files that you changed, and why;',
    '- each command that you ran, with its result;',
    '- what you did not verify, and any risk that remains.',
  ];
}

function approvalGates({ gated }: Commands): string[] {
  return [
    "Get the user's explicit approval, each time, before you:",
    '',
    '- push, merge, deploy or publish;',
    '- migrate or write to a shared database, or delete data;',
    '- change DNS, billing or auth settings;',
    '- send messages to people, such as email, chat or issue comments.',
    ...(gated.length > 0 ? ['', `That includes ${inCode(gated.slice(0, MOST_GATED_COMMANDS))}.`] : []),
  ];
}

function inCode(items: readonly string[]): string {
  return listed(items.map((item) => `\`${item}\``));
}

/** Someone's words as one paragraph that opens no block and imports no file. */
function asProse(text: string | undefined): string[] {
  const line = text?.replace(/\s+/g, ' ').trim();
  if (!line) return [];
  const quoted = line.replace(/`[^`]*`|(?<![\w.])@[\w./~-]*\w/g, (match) =>
    match.startsWith('@') ? `\`${match}\`` : match,
  );
  return [quoted.replace(/^(?:[#<>[]|```|~~~|[-=_*](?=[-=_* ]|$))/, '\\$&')];
}
