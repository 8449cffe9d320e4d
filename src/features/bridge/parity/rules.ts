import { isMeantFor } from '../../../agents/audience.js';
import type { RuleFormat } from '../../../agents/descriptor.js';
import { hookAdvice } from '../../../agents/hook-delivery/installed.js';
import { AGENT_IDS, type AgentId } from '../../../agents/ids.js';
import { INSTRUCTION_NAMES } from '../../../agents/names.js';
import { AGENTS, ofAllAgents } from '../../../agents/registry.js';
import { frontMatterOf } from '../../../document/front-matter.js';
import type { Draft } from '../../../edit/draft.js';
import { unique } from '../../../text/collections.js';
import { listed } from '../../../text/words.js';
import { childOf, isInside, nameOf, relativePath } from '../../../workspace/paths.js';
import type { SourceFile } from '../../../workspace/source.js';
import { canBeNamed, copyMarkOf, sharedTextOf } from '../copies/mark.js';
import { adopted, isDisposable, isEdited, newCopy, type RuleFile, reconcile } from '../copies/rule-copies.js';
import { differenceOf } from '../copies/verify-scopes.js';
import { SOURCE_NAME } from '../sources.js';
import { doublesIn, hiddenFrom } from './doubles.js';
import type { Mismatch, Repair, Subject } from './mismatch.js';
import type { Mover } from './moves.js';
import { type RuleFamily, ruleFamiliesIn, rulesIn } from './rule-families.js';
import { gets, isVacant, type Scene, startFilesOf, traceAt } from './scene.js';
import { areAlike, isGenerated, onlyPointsTo, statementsOf, statementsOnlyIn } from './wording.js';

const SUBJECTS: Record<RuleFile['scope']['loads'], Subject> = {
  always: 'always-on rule',
  match: 'scoped rule',
  request: 'rule',
};
/** Where `bridge` puts the text that was one agent's own. */
const PRIVATE_RULES = ofAllAgents(({ bridge }) =>
  bridge?.layouts.flat().flatMap((step) => (typeof step === 'object' && 'moveTo' in step ? step.moveTo : [])),
);
/** An agent that has this much of a rule from other files has the rule. */
const ENOUGH = 0.9;

export function ruleMismatches(scene: Scene, moveOf: Mover): Mismatch[] {
  const { workspace, folder } = scene;
  const rules = rulesIn(workspace, folder);
  if (rules.length === 0) return [];
  const ofFamilies = ruleFamiliesIn(workspace, folder).flatMap((family) => {
    if (isPointer(scene, family.source) && family.copies.length === 0) return [];
    const unsettled = [
      ...copyMismatches(scene, family),
      ...family.twins.flatMap((twin) => twinMismatch(scene, family, twin)),
    ];
    if (unsettled.some(({ kind }) => kind !== 'unmarked')) return unsettled;
    return [...unsettled, ...doublesIn(scene, family), ...unshared(scene, family, moveOf)];
  });
  return [...ofFamilies, ...rules.flatMap((rule) => orphan(scene, rule))];
}

function readersOf({ workspace, team }: Scene, { folder, file }: RuleFile): AgentId[] {
  return team.filter((agent) => gets(workspace, agent, folder, file));
}

function isPointer({ workspace, folder }: Scene, rule: RuleFile): boolean {
  const others = rulesIn(workspace, folder).filter(({ owner }) => owner !== rule.owner);
  const names = [...INSTRUCTION_NAMES, ...others.map(({ path }) => relativePath(folder, path))];
  const isAgentsFile = INSTRUCTION_NAMES.some(
    (name) => workspace.read(workspace.absolute(childOf(folder, name))) === rule.file,
  );
  return isAgentsFile || onlyPointsTo(rule.file, (sentence) => names.some((name) => sentence.includes(name)));
}

/** By its name, or because it applies only to that agent's own files. */
function isAboutItsAgent({ owner, name, path, folder, scope, format }: RuleFile): boolean {
  const isOwnFile = (glob: string): boolean => format.folders.some((own) => isInside(glob, own));
  return (
    PRIVATE_RULES.includes(relativePath(folder, path)) ||
    new RegExp(`^${owner}(?:[-_](?:rules?|only|specific|agent|cloud|code|cli))*$`, 'i').test(name) ||
    (scope.loads === 'match' && scope.globs.every(isOwnFile))
  );
}

function removal(path: string): Repair {
  return { agents: [], apply: (draft) => draft.set(path, { kind: 'absent' }) };
}

function orphan(scene: Scene, copy: RuleFile): Mismatch[] {
  const { workspace } = scene;
  const source = copyMarkOf(copy.file)?.source;
  if (source === undefined) return [];
  const original = workspace.read(workspace.absolute(source));
  const readers = AGENT_IDS.filter((agent) => AGENTS[agent].rules?.folders.includes(copy.format.folders[0]));
  if (original && readers.some((agent) => isMeantFor(original, agent))) return [];
  const base = { path: copy.path, subject: SUBJECTS[copy.scope.loads], agents: readersOf(scene, copy) };
  const repair = isDisposable(copy) ? removal(copy.path) : undefined;
  return [{ ...base, kind: 'orphan', source, isSourceGone: !original, repair }];
}

function copyMismatches(scene: Scene, { source, copies: all }: RuleFamily): Mismatch[] {
  const copies = all.filter((copy) => orphan(scene, copy).length === 0);
  if (copies.length === 0) return [];
  const result = reconcile(scene.workspace, source, copies);
  const base = {
    subject: SUBJECTS[source.scope.loads],
    agents: unique(copies.flatMap((copy) => readersOf(scene, copy))),
  };
  if ('conflict' in result) return [{ ...base, kind: 'conflict', path: result.conflict.path, other: source.path }];
  const { rewrites, removed } = result;
  if (rewrites.size + removed.length === 0) return [];
  const apply = (draft: Draft): void => {
    for (const [path, text] of rewrites) draft.writeText(path, text);
    for (const path of removed) draft.set(path, { kind: 'absent' });
  };
  const stale = [...rewrites.keys(), ...removed].filter((path) => path !== source.path);
  const edited = copies.filter(isEdited).map(({ path }) => path);
  return [{ ...base, kind: 'stale', path: source.path, copies: stale, edited, repair: { agents: [], apply } }];
}

function twinMismatch(scene: Scene, { source }: RuleFamily, twin: RuleFile): Mismatch[] {
  const { workspace, folder } = scene;
  if (isPointer(scene, twin)) return [];
  const [ofSource, ofTwin] = [readersOf(scene, source), readersOf(scene, twin)];
  const agents = scene.team.filter((agent) => ofSource.includes(agent) !== ofTwin.includes(agent));
  const base = { path: twin.path, other: source.path, subject: SUBJECTS[source.scope.loads], agents };
  const isInUse = ofSource.length > 0 && ofTwin.length > 0;
  if (statementsOnlyIn(source.file, twin.file).length + statementsOnlyIn(twin.file, source.file).length > 0) {
    const isShort = Math.max(statementsOf(source.file).size, statementsOf(twin.file).size) <= 3;
    const kind = isShort || areAlike(source.file, twin.file, 1) ? 'drifted' : 'namesake';
    return [{ ...base, kind, agents: isInUse ? agents : [] }];
  }
  const [original, own] = [source, twin].map(({ owner, file }) =>
    traceAt(workspace, owner, folder).scoped.find((rule) => rule.file === file),
  );
  const isSpeltAlike = source.scope.globs.join() === twin.scope.globs.join();
  const difference = original && own && !isSpeltAlike && differenceOf(workspace, own, original);
  // A format that cannot say the patterns exactly matches more than they do.
  const faithful = newCopy(workspace, source, twin.format, twin.path)?.includes(
    twin.format.frontMatterOf(twin.scope) ?? '\0',
  );
  if (difference && !faithful) return [{ ...base, ...difference, kind: 'rescoped', agents: isInUse ? agents : [] }];
  const isEqual =
    sharedTextOf(source.file) === sharedTextOf(twin.file) && workspace.absolute(twin.path) === twin.file.real;
  if (!isEqual || !canBeNamed(source.path) || isGenerated(twin.file)) return [];
  const apply = (draft: Draft): void => draft.writeText(twin.path, adopted(source, twin));
  return [{ ...base, kind: 'unmarked', repair: { agents: [], apply } }];
}

function unshared(scene: Scene, family: RuleFamily, moveOf: Mover): Mismatch[] {
  const { workspace, team, folder } = scene;
  const { source, copies, twins } = family;
  if (isAboutItsAgent(source)) return [];
  const members = [source, ...copies, ...twins];
  const has = (agent: AgentId): boolean =>
    members.some((one) => gets(workspace, agent, one.folder, one.file) && !isMisread(one, agent));
  const lacking = team.filter(
    (agent) => !has(agent) && isMeantFor(source.file, agent) && !hasText(scene, agent, source),
  );
  if (lacking.length === 0) return [];

  const name = childOf(folder, source.name).replaceAll('/', '-');
  const pathIn = ({ folders, suffix }: RuleFormat): string => `${folders[0]}/${name}${suffix}`;
  const texts = new Map<string, string>();
  const served: AgentId[] = [];
  // An agent that reads another's folder too comes last, and shares the copy there.
  for (const agent of lacking.toSorted((a, b) => foldersReadBy(a).length - foldersReadBy(b).length)) {
    // Of agents with one folder, the copy is later read back in its owner's dialect.
    const format = AGENTS[AGENTS[agent].files.sharedWith ?? agent].rules;
    if (!format || !canBeNamed(source.path)) continue;
    const path = pathIn(format);
    if (![...texts.keys()].some((made) => format.folders.some((own) => isInside(made, own)))) {
      const text = isVacant(workspace, path) && newCopy(workspace, source, format, path);
      if (!text) continue;
      texts.set(path, hiddenFrom(text, path, has));
    }
    served.push(agent);
  }
  const apply = (draft: Draft): void => {
    for (const [path, text] of texts) if (draft.isAbsent(path)) draft.writeText(path, text);
  };
  const unserved = lacking.filter((agent) => !served.includes(agent));
  const move = unserved.length > 0 && source.scope.loads === 'always' ? moveOf(family, lacking) : undefined;
  const mention = relativePath(folder, source.path);
  const names = (file: SourceFile | undefined): boolean =>
    [mention, `${source.format.folders[0]}/\``].some((words) => file?.decoded.text.includes(words));
  const isReferred = (agent: AgentId): boolean =>
    names(workspace.read(workspace.absolute(SOURCE_NAME))) || startFilesOf(scene, agent).some(names);
  const blocked = unserved.flatMap((agent) => {
    const format = AGENTS[agent].rules;
    return format && format.frontMatterOf(source.scope) !== undefined ? pathIn(format) : [];
  });
  return [
    {
      kind: 'unshared',
      path: source.path,
      subject: SUBJECTS[source.scope.loads],
      agents: lacking,
      repair: served.length > 0 ? { agents: served, apply } : undefined,
      move,
      obstacle:
        obstacleOf(scene, source, blocked) + (source.scope.loads === 'match' ? hookAdvice(workspace, unserved) : ''),
      referred: unserved.filter(isReferred),
    },
  ];
}

/** A leading slash keeps a pattern to the root in one dialect, and makes it match nothing in another. */
function isMisread({ file, format }: RuleFile, agent: AgentId): boolean {
  const own = AGENTS[agent].rules;
  const isGuest = own !== undefined && own.folders[0] !== format.folders[0] && copyMarkOf(file) !== undefined;
  return isGuest && /^\s*- ["']?\//m.test(frontMatterOf(file.decoded.text)?.source ?? '');
}

function foldersReadBy(agent: AgentId): string[] {
  return AGENTS[agent].rules?.folders ?? [];
}

/** From its always-on files, or through a rule of its own that only points to this one. An import must load. */
function hasText(scene: Scene, agent: AgentId, { file, path }: RuleFile): boolean {
  const { start, scoped } = traceAt(scene.workspace, agent, scene.folder);
  const isStandIn = (other: SourceFile): boolean =>
    onlyPointsTo(other, (sentence) => sentence.includes(nameOf(path)) && !sentence.includes('@')) ||
    (scene.folder !== '' && !copyMarkOf(other) && sharedTextOf(other) === sharedTextOf(file));
  if (AGENTS[agent].rules && [...start, ...scoped].some((load) => isStandIn(load.file))) return true;
  const { size } = statementsOf(file);
  // Where an agent misses an AGENTS.md, that is the one cause.
  const shared = unique(['', scene.folder]).flatMap(
    (at) => scene.workspace.read(scene.workspace.absolute(childOf(at, SOURCE_NAME))) ?? [],
  );
  return size > 0 && statementsOnlyIn(file, ...startFilesOf(scene, agent), ...shared).length <= (1 - ENOUGH) * size;
}

function obstacleOf({ workspace }: Scene, { scope }: RuleFile, blocked: readonly string[]): string {
  const ignored = unique(blocked.filter((path) => workspace.isIgnored(path)).map((path) => path.replace(/[^/]+$/, '')));
  if (ignored.length > 0) return `git ignores ${listed(ignored)}, where a copy would go; take that out of .gitignore`;
  if (blocked.length > 0) return `no copy can go to ${listed(unique(blocked))}; rename what is there`;
  if (scope.loads === 'always') return 'move the text to AGENTS.md, or name the file there';
  if (scope.loads === 'request')
    return 'no rule loads on request there; make it a skill, or name the file in AGENTS.md';
  return 'no rule loads by file pattern there; name the file in AGENTS.md, with when to read it';
}
