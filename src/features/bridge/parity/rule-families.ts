// Finds the rules in every agent's format, and which of them are one rule.

import { isLimited } from '../../../agents/audience.js';
import { catalogOf, classify } from '../../../agents/catalog.js';
import { AGENT_IDS } from '../../../agents/ids.js';
import { AGENTS, ofAllAgents } from '../../../agents/registry.js';
import { groupBy, oncePer, oncePerPair, unique } from '../../../text/collections.js';
import { isUtf16 } from '../../../text/encoding.js';
import { childOf, nameOf } from '../../../workspace/paths.js';
import { walk } from '../../../workspace/walk.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { copyMarkOf, sharedTextOf, tidied } from '../copies/mark.js';
import type { RuleFile } from '../copies/rule-copies.js';
import { scopeIn } from '../copies/rule-text.js';
import { isLeftAlone, MAX_BRIDGED_BYTES } from '../sources.js';
import { gets, traceAt } from './scene.js';
import { areAlike } from './wording.js';

export interface RuleFamily {
  source: RuleFile;
  /** Those that name it in a mark. */
  copies: RuleFile[];
  /** Hand-made, in other formats, with its name or much of its text. */
  twins: RuleFile[];
}

const RULE_FOLDERS = ofAllAgents(({ rules }) => rules?.folders);
/** With more rules than this in one folder, only equal names and equal texts are paired. */
const MAX_COMPARED = 120;

/** Those that their own agent loads as they are meant, each real file once. The others have findings of their own. */
export const rulesIn: (workspace: Workspace, folder: string) => RuleFile[] = oncePerPair((workspace, folder) => {
  const rules = RULE_FOLDERS.flatMap((name) => {
    const top = workspace.absolute(childOf(folder, name));
    const paths = workspace.isFolder(top) ? walk(workspace, top, { followLinks: true, sorted: true }) : [];
    return paths.flatMap(
      (path) => ruleAt(workspace, workspace.relative(path), folder, path.slice(top.length + 1)) ?? [],
    );
  });
  return [...groupBy(rules, ({ file }) => file).values()].map(
    (names) => names.find(({ path, file }) => workspace.absolute(path) === file.real) ?? names[0],
  );
});

function ruleAt(workspace: Workspace, path: string, folder: string, place: string): RuleFile | undefined {
  const { owner, kind } = classify(path) ?? {};
  const format = owner && AGENTS[owner].rules;
  const file = workspace.read(workspace.absolute(path));
  if (!owner || !format || !file || kind !== 'rule' || /^readme\./i.test(nameOf(path))) return undefined;
  if (file.bytes.length > MAX_BRIDGED_BYTES || !file.decoded.isValid || isUtf16(file.decoded)) return undefined;
  if (isLeftAlone(workspace, path)) return undefined;
  const scope = scopeIn(file.decoded.text, format, path);
  const rule = scope && {
    path,
    folder,
    name: place.replace(/(?:\.instructions)?\.\w+$/, ''),
    file,
    owner,
    format,
    scope,
  };
  if (copyMarkOf(file)) return rule;
  const isFaulty = traceAt(workspace, owner, folder).faults.some(
    (fault) => fault.file === file && fault.rule === 'bad-front-matter' && fault.severity !== 'hint',
  );
  const isWhole = tidied(format.read(file)?.body ?? '').trim() === sharedTextOf(file).trim();
  const isLoaded = AGENT_IDS.some((agent) => AGENTS[agent].rules && gets(workspace, agent, folder, file));
  return isLoaded && isWhole && !isFaulty && sharedTextOf(file).trim() !== '' ? rule : undefined;
}

/** By the path that their marks name. Only those that `bridge` adopted lie below the root. */
const rootCopiesOf = oncePer((workspace: Workspace) =>
  groupBy(rulesIn(workspace, ''), ({ file }) => copyMarkOf(file)?.source),
);

export function ruleFamiliesIn(workspace: Workspace, folder: string): RuleFamily[] {
  const rules = rulesIn(workspace, folder);
  const copiesOf = ({ path }: RuleFile): RuleFile[] =>
    unique([
      ...(rootCopiesOf(workspace).get(path) ?? []),
      ...rules.filter(({ file }) => copyMarkOf(file)?.source === path),
    ]);
  // Of equal files, the source is the one that has copies already, or else says most about when it loads.
  const rankOf = ({ source: { scope }, copies }: RuleFamily): number =>
    4 * Number(copies.length > 0) + 2 * Number(scope.loads !== 'request') + Number(scope.description !== undefined);
  const candidates = rules
    .filter(({ file }) => !copyMarkOf(file))
    .map((source): RuleFamily => ({ source, copies: copiesOf(source), twins: [] }))
    .sort((a, b) => rankOf(b) - rankOf(a));
  const tests: ((a: RuleFile, b: RuleFile) => boolean)[] = [
    (a, b): boolean => sharedTextOf(a.file) === sharedTextOf(b.file),
    (a, b): boolean => plainName(a) === plainName(b),
    (a, b): boolean => rules.length <= MAX_COMPARED && areAlike(a.file, b.file, 4),
  ];
  const families: RuleFamily[] = [];
  for (const candidate of candidates) {
    const { source: rule, copies } = candidate;
    const open = families.filter(
      ({ source, copies: made, twins }) =>
        ![source, ...made, ...twins].some(({ owner }) => owner === rule.owner) && !isLimited(source.file),
    );
    const mayJoin = copies.length === 0 && !isLimited(rule.file);
    const family = mayJoin
      ? tests.map((test) => open.find(({ source }) => test(source, rule))).find(Boolean)
      : undefined;
    if (family) family.twins.push(rule);
    else families.push(candidate);
  }
  return families;
}

function plainName({ name }: RuleFile): string {
  return name.toLowerCase().replace(/[-_/ ]/g, '');
}

/** The folders that may hold rules or skills: the root, and each with a hidden folder of an agent. */
export const foldersWithTools: (workspace: Workspace) => ReadonlySet<string> = oncePer(
  (workspace) =>
    new Set([
      '',
      ...catalogOf(workspace).flatMap(({ kind, folder }) => (kind === 'rule' || kind === 'skill' ? folder : [])),
    ]),
);
