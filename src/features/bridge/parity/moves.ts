// AGENTS.md is the only always-on text that every agent can get, so a rule for all of them moves there.

import { isLimited } from '../../../agents/audience.js';
import type { AgentId } from '../../../agents/ids.js';
import { catalogByFolder, perRegion, type Region, surveyOf } from '../../../agents/survey.js';
import { parseMarkdown, visit } from '../../../document/markdown.js';
import type { Draft } from '../../../edit/draft.js';
import { oncePerPair, remembered, unique } from '../../../text/collections.js';
import { isUtf16 } from '../../../text/encoding.js';
import { lineEndOf, withLineEnd } from '../../../text/lines.js';
import { childOf, nameOf } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { copyMarkOf, sharedTextOf, tidied } from '../copies/mark.js';
import type { RuleFile } from '../copies/rule-copies.js';
import { carried, remarksIn } from '../copies/rule-text.js';
import { obstacleToBridge } from '../obstacles.js';
import { SOURCE_NAME } from '../sources.js';
import type { Repair } from './mismatch.js';
import type { RuleFamily } from './rule-families.js';
import { gets, isVacant, type Scene, traceAt } from './scene.js';
import { isGenerated } from './wording.js';

const roomLeft = perRegion((region, agent) => [
  Math.min(
    ...region.traces(agent).map(({ budget }) => (budget ? budget.limit - budget.used : Number.POSITIVE_INFINITY)),
  ),
]);

/** From every start folder. Few edits change the answer, so a session keeps what was made of it. */
const hasRoomFor = oncePerPair((workspace: Workspace, agent: AgentId) =>
  oncePerPair((_: Workspace, bytes: number) => Math.min(...roomLeft(surveyOf(workspace), agent)) >= bytes, Object.is),
);

/** By a file of some other folder than the root. */
const isNamedBelow = oncePerPair(
  ({ workspace, folders }: Region, path: string) =>
    folders
      .flatMap((home) => (home === workspace.root ? [] : (catalogByFolder(workspace).get(home) ?? [])))
      .some((entry) => {
        const file = workspace.read(workspace.absolute(entry.path));
        return file?.decoded.text.includes(path) === true && !copyMarkOf(file);
      }),
  Object.is,
);

/** Gives each family its move, or nothing where that would break a reference, or cost an agent text. */
export type Mover = (family: RuleFamily, lacking: AgentId[]) => Repair | undefined;

export function moverIn(scene: Scene): Mover {
  const { workspace, team, folder } = scene;
  const target = childOf(folder, SOURCE_NAME);
  let added = 0;
  let moved = '';
  return ({ source, copies, twins }, lacking) => {
    const members = [source, ...copies, ...twins];
    const present = workspace.read(workspace.absolute(target));
    const isWritable = present
      ? present.decoded.isValid && !isUtf16(present.decoded) && !isGenerated(present) && !isLimited(present)
      : isVacant(workspace, target);
    const isPlain = members.every(
      ({ path, file }) => workspace.absolute(path) === file.real && !isGenerated(file) && !isLimited(file),
    );
    const isUniform = twins.every(({ file }) => sharedTextOf(file) === sharedTextOf(source.file));
    if (!isWritable || !isPlain || !isUniform) return undefined;

    const neighbours = unique(['', folder]).flatMap(
      (at) => catalogByFolder(workspace).get(workspace.absolute(at)) ?? [],
    );
    const isNamed = neighbours.some(({ path }) => {
      const absolute = workspace.absolute(path);
      const { real, linkTarget } = workspace.resolve(absolute);
      const text = members.some(({ file }) => file.real === real) ? linkTarget : workspace.read(absolute)?.decoded.text;
      return members.some((member) => text?.includes(nameOf(member.path)));
    });
    const readers = unique([source.owner, ...team]).filter((agent) =>
      members.some((one) => gets(workspace, agent, one.folder, one.file)),
    );
    const wouldLose = (agent: AgentId): boolean =>
      !(present && gets(workspace, agent, folder, present)) && obstacleToBridge(workspace, agent, folder) !== undefined;
    if (isNamed || readers.some(wouldLose)) return undefined;
    if (members.some(({ path }) => surveyOf(workspace).regions.some((region) => isNamedBelow(region, path))))
      return undefined;

    const body = carried(workspace, sharedTextOf(source.file), source.path, target);
    const title = openingOf(source, members, body);
    const before = `${present?.decoded.text ?? ''}\n\n${moved}`;
    if (!readsTheSameAfter(before, title + body)) return undefined;
    const bytes = added + Buffer.byteLength(title + body) + 1;
    const budgeted = team.filter((agent) => traceAt(workspace, agent, folder).budget);
    if (!budgeted.every((agent) => hasRoomFor(workspace, agent)(workspace, bytes))) return undefined;
    added = bytes;
    moved += `${title + body}\n`;
    // A copy of AGENTS.md stays one.
    const equals = neighbours.flatMap(({ path, kind, folder: home }) => {
      const file = kind === 'instructions' && home === folder ? workspace.read(workspace.absolute(path)) : undefined;
      const isCopy = file && present && file !== present && file.real === workspace.absolute(path);
      return isCopy && tidied(file.decoded.text) === tidied(present.decoded.text) ? path : [];
    });
    const apply = (draft: Draft): void => {
      for (const path of [target, ...equals]) {
        const old = draft.readText(path) ?? '';
        const gap = old === '' || /\n\r?\n$/.test(old) ? '' : old.endsWith('\n') ? '\n' : '\n\n';
        draft.writeText(path, old + withLineEnd(gap + title + body, lineEndOf(old)));
      }
      for (const { path } of members) draft.set(path, { kind: 'absent' });
    };
    return { agents: unique([...lacking, ...readers]), apply };
  };
}

/** A heading, so that the text is not read as part of the section above, and what the front matter said besides. */
function openingOf(source: RuleFile, members: readonly RuleFile[], body: string): string {
  const hasTitle = /^##?[ \t]/.test(body);
  const heading = hasTitle ? undefined : source.scope.description?.replace(/\s+/g, ' ').trim() || source.name;
  const remarks = members.flatMap(({ scope: { description }, file, format }) => [
    ...(description && description !== heading ? [`description: ${description}`] : []),
    ...remarksIn(file.decoded.text, format),
  ]);
  const comment = unique(remarks).join('\n').replaceAll('-->', '-- >');
  return (heading ? `## ${heading}\n\n` : '') + (comment && `<!-- ${comment} -->\n`);
}

/** Neither text leaves code or a comment open for the next, and they give no link label two meanings. */
function readsTheSameAfter(before: string, text: string): boolean {
  const targets = new Map<string, string>();
  let isAmbiguous = false;
  const isClosed = (part: string): boolean => {
    if (!/```|~~~|<|\]:/.test(part)) return true;
    const tree = parseMarkdown(`${part}\n\n# End\n`);
    visit(tree, (node) => {
      if (node.type !== 'definition' && node.type !== 'footnoteDefinition') return true;
      const [label, target] = node.type === 'definition' ? [node.identifier, node.url] : [`^${node.identifier}`, part];
      isAmbiguous ||= remembered(targets, label, () => target) !== target && part === text;
      return false;
    });
    return tree.children.at(-1)?.type === 'heading';
  };
  return isClosed(before) && isClosed(text) && !isAmbiguous;
}
