import { isLimited } from '../../../agents/audience.js';
import { strictHeaderOf } from '../../../agents/common/header.js';
import type { AgentId } from '../../../agents/ids.js';
import { ofAllAgents } from '../../../agents/registry.js';
import { catalogByFolder } from '../../../agents/survey.js';
import type { Draft } from '../../../edit/draft.js';
import { groupBy, unique } from '../../../text/collections.js';
import { childOf, isInside, nameOf, parentOf } from '../../../workspace/paths.js';
import type { SourceFile } from '../../../workspace/source.js';
import { canBeNamed, copyMarkOf, sharedTextOf } from '../copies/mark.js';
import {
  adoptSkill,
  assetsOf,
  hashOfAsset,
  isSkillEdited,
  reconcileSkill,
  removeSkill,
  type Skill,
} from '../copies/skill-copies.js';
import { isLeftAlone } from '../sources.js';
import type { Mismatch } from './mismatch.js';
import { gets, type Scene } from './scene.js';
import { type Placed, unsharedSkill } from './skill-links.js';
import { areAlike, onlyPointsTo, statementsOf, statementsOnlyIn } from './wording.js';

/** The shared folder first, which makes its files the sources. */
const SKILL_FOLDERS = ofAllAgents(({ skillFolders }) => skillFolders);

export function skillMismatches(scene: Scene): Mismatch[] {
  // Skills inside a Python package ship with it, for its users.
  if (scene.folder !== '' && scene.workspace.index.has(`${scene.folder}/__init__.py`)) return [];
  const skills = skillsIn(scene);
  return [...groupBy(skills, ({ name }) => name.toLowerCase().replaceAll('_', '-')).values()].flatMap(
    (namesakes): Mismatch[] => {
      const isCopied = (skill: Skill): boolean => namesakes.some(({ file }) => copyMarkOf(file)?.source === skill.path);
      const originals = namesakes.filter(({ file }) => !copyMarkOf(file));
      const source = originals.find(isCopied) ?? originals[0];
      const orphans = namesakes.flatMap((copy) => orphan(scene, copy));
      if (!source || orphans.length > 0) return orphans;
      const copies = namesakes.filter(({ file }) => copyMarkOf(file)?.source === source.path);
      const twins = originals.filter((skill) => skill !== source);
      const unsettled = [
        ...copyMismatches(scene, source, copies),
        ...twins.flatMap((twin) => twinMismatch(scene, source, twin)),
      ];
      return unsettled.some(({ kind }) => kind !== 'unmarked')
        ? unsettled
        : [...unsettled, ...unsharedSkill(scene, source, namesakes, skills)];
    },
  );
}

function skillsIn({ workspace, folder }: Scene): Placed[] {
  const listed = (catalogByFolder(workspace).get(workspace.absolute(folder)) ?? []).filter(
    ({ kind }) => kind === 'skill',
  );
  const found = SKILL_FOLDERS.flatMap((home) => {
    const top = childOf(folder, home);
    // The index knows nothing of what lies behind a link, and a listing nothing of deeper skills.
    const direct = workspace.list(workspace.absolute(top)).map((name) => `${top}/${name}/SKILL.md`);
    const deeper = listed.flatMap(({ path }) => (isInside(path, top) && nameOf(path) === 'SKILL.md' ? path : []));
    return unique([...direct.sort(), ...deeper]).flatMap((path) => {
      const file = isLeftAlone(workspace, `${top}/`) ? undefined : workspace.read(workspace.absolute(path));
      return file?.decoded.isValid && !isLeftAlone(workspace, path) ? { file, home, name: nameOf(parentOf(path)) } : [];
    });
  });
  return [...groupBy(found, ({ file }) => file)].map(([file, places]) => ({
    file,
    path: workspace.relative(file.real),
    name: places[0].name,
    homes: places.map(({ home }) => home),
  }));
}

function readersOf({ workspace, team, folder }: Scene, { file }: Skill): AgentId[] {
  return team.filter((agent) => gets(workspace, agent, folder, file));
}

function orphan(scene: Scene, copy: Placed): Mismatch[] {
  const { workspace } = scene;
  const source = copyMarkOf(copy.file)?.source;
  if (source === undefined || workspace.read(workspace.absolute(source))) return [];
  const apply = (draft: Draft): void => removeSkill(draft, workspace, copy);
  const repair = isSkillEdited(workspace, copy) ? undefined : { agents: [], apply };
  const agents = readersOf(scene, copy);
  return [{ kind: 'orphan', path: copy.path, subject: 'skill', agents, source, isSourceGone: true, repair }];
}

function copyMismatches(scene: Scene, source: Placed, copies: readonly Placed[]): Mismatch[] {
  if (copies.length === 0) return [];
  const result = reconcileSkill(scene.workspace, source, copies);
  const base = { subject: 'skill' as const, agents: unique(copies.flatMap((copy) => readersOf(scene, copy))) };
  if ('conflict' in result) return [{ ...base, kind: 'conflict', path: result.conflict.path, other: source.path }];
  const { stale, repair } = result;
  if (stale.length === 0) return [];
  const edited = stale.filter((copy) => isSkillEdited(scene.workspace, copy)).map(({ path }) => path);
  const paths = stale.map(({ path }) => path);
  return [{ ...base, kind: 'stale', path: source.path, copies: paths, edited, repair: { agents: [], apply: repair } }];
}

function twinMismatch(scene: Scene, source: Placed, twin: Placed): Mismatch[] {
  const { workspace, team } = scene;
  const pointsTo = (one: Skill, other: Skill): boolean =>
    onlyPointsTo(one.file, (sentence) => sentence.includes(other.path));
  if (isLimited(source.file) || isLimited(twin.file) || pointsTo(source, twin) || pointsTo(twin, source)) return [];
  const [ofSource, ofTwin] = [readersOf(scene, source), readersOf(scene, twin)];
  const isInUse = ofSource.length > 0 && ofTwin.length > 0;
  const agents = team.filter((agent) => isInUse && ofSource.includes(agent) !== ofTwin.includes(agent));
  const base = { path: twin.path, other: source.path, subject: 'skill' as const, agents };
  const isEqual = sharedTextOf(source.file) === sharedTextOf(twin.file);
  if (
    !isEqual &&
    statementsOnlyIn(source.file, twin.file).length + statementsOnlyIn(twin.file, source.file).length > 0
  ) {
    const isShort = Math.max(statementsOf(source.file).size, statementsOf(twin.file).size) <= 3;
    return [{ ...base, kind: isShort || areAlike(source.file, twin.file, 1) ? 'drifted' : 'namesake' }];
  }
  const [own, theirs] = [assetsOf(workspace, source), assetsOf(workspace, twin)];
  const differing = [...own].flatMap(([name, bytes]) => {
    const other = theirs.get(name);
    return other && (other.equals(bytes) || hashOfAsset(other) === hashOfAsset(bytes)) ? [] : name;
  });
  const fileOf = (skill: Skill, name: string): SourceFile | undefined =>
    workspace.read(childOf(parentOf(skill.file.real), name));
  const drifted = differing.find((name) => {
    const [a, b] = [fileOf(source, name), fileOf(twin, name)];
    return a?.decoded.isValid && b && statementsOnlyIn(a, b).length + statementsOnlyIn(b, a).length > 0;
  });
  if (drifted !== undefined) {
    const [path, other] = [childOf(parentOf(twin.path), drifted), childOf(parentOf(source.path), drifted)];
    return [{ ...base, kind: 'drifted', path, other }];
  }
  const hasHeader = strictHeaderOf(source.file).cause === undefined;
  if (!isEqual || differing.length > 0 || own.size !== theirs.size || !hasHeader || !canBeNamed(source.path)) return [];
  return [
    { ...base, kind: 'unmarked', repair: { agents: [], apply: (draft) => adoptSkill(draft, workspace, source, twin) } },
  ];
}
