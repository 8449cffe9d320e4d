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
  commands: 'Commands',
  versions: 'Versions',
  conventions: 'Conventions',
  boundaries: 'Boundaries',
  data: 'Data ownership',
  dependencies: 'Dependencies',
  pitfalls: 'Known pitfalls',
  sources: 'Further reading',
} as const;

export type SectionId = keyof typeof TITLES;

export const SECTION_IDS = Object.keys(TITLES) as SectionId[];

export interface Facts {
  commands: Commands;
  landmarks: Landmarks;
  versions: string[];
  conventions: string[];
  guides: string[];
}

const MOST_GATED_COMMANDS = 5;

/** The lines of each section. One that has nothing to say has none. */
export function sectionsOf(
  { commands, landmarks, versions, conventions, guides }: Facts,
  answers: Answers,
): Record<SectionId, string[]> {
  const asItems = (lines: readonly string[]): string[] => lines.map((line) => `- ${line}`);
  return {
    purpose: asProse(answers.purpose),
    scope: asProse(answers.scope),
    commands: asItems(commandList(commands)),
    versions: asItems(versions),
    conventions: asItems(conventions),
    boundaries: asItems(boundaries(landmarks, commands)),
    data: asProse(answers.data),
    dependencies: asProse(answers.dependencies),
    pitfalls: asItems((answers.pitfalls ?? []).flatMap(asProse)),
    sources:
      guides.length > 0
        ? [`Read ${listed(guides.map((path) => `[${path}](${path})`))} before you open a pull request.`]
        : [],
  };
}

function commandList({ listed: commands, hasMore }: Commands): string[] {
  const linesOf = (group: readonly Command[]): string => group.map(({ line }) => `\`${line}\``).join(', ');
  const byFolder = groupBy(commands, ({ folder }) => folder);
  return [
    ...[...groupBy(byFolder.get('') ?? [], ({ job }) => job)].map(([job, group]) => `${job}: ${linesOf(group)}`),
    ...[...byFolder].flatMap(([folder, group]) => (folder === '' ? [] : `In \`${folder}/\`: ${linesOf(group)}`)),
    ...(hasMore ? ['The smaller projects have their commands in their own manifests.'] : []),
  ];
}

function boundaries({ generated, vendored, migrations }: Landmarks, { gated }: Commands): string[] {
  const about = (items: readonly string[], line: (names: string) => string): string[] =>
    items.length > 0 ? [line(inCode(items))] : [];
  return [
    ...about(generated, (names) => `Never edit ${names} by hand: change the source, and generate again.`),
    ...about(vendored, (names) => `Never edit the vendored code in ${names}.`),
    ...about(migrations, (names) => `Never edit a merged migration in ${names}. Add a new one.`),
    ...about(gated.slice(0, MOST_GATED_COMMANDS), (names) => `Ask before you run ${names}.`),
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
