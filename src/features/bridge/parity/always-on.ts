// A folder's always-on files: one that stands alone, copies that have drifted, and imports that stay unexpanded.

import { isLimited, isMeantFor } from '../../../agents/audience.js';
import type { AgentId } from '../../../agents/ids.js';
import { catalogByFolder } from '../../../agents/survey.js';
import type { Draft } from '../../../edit/draft.js';
import { unique } from '../../../text/collections.js';
import { isUtf16 } from '../../../text/encoding.js';
import { lineEndOf, withLineEnd } from '../../../text/lines.js';
import { childOf, parentOf, relativePath, resolvePath } from '../../../workspace/paths.js';
import type { SourceFile } from '../../../workspace/source.js';
import { loneFileIn, missingLoneFile } from '../adopt.js';
import { carried } from '../copies/rule-text.js';
import { ADOPTED, isLeftAlone, MAX_BRIDGED_BYTES, SOURCE_NAME } from '../sources.js';
import type { Mismatch, Repair } from './mismatch.js';
import { gets, type Scene, startFilesOf, statementsIn, traceAt } from './scene.js';
import { areAlike, statementsOf, statementsOnlyIn } from './wording.js';

/** No stub is longer, and most folders hold one file and its stubs. */
const MAX_STUB_BYTES = 30;
const ASKS_TO_READ = /\b(?:read|see|refer|consult|follow|open|load|check)\b/i;

export function alwaysOnMismatches(scene: Scene): Mismatch[] {
  return [...loneFile(scene), ...driftedFiles(scene), ...unexpandedImports(scene)];
}

function loneFile(scene: Scene): Mismatch[] {
  const { workspace, folder } = scene;
  const lone = loneFileIn(workspace, folder);
  const agents = lone ? missingLoneFile(scene, lone) : [];
  if (!lone || agents.length === 0) return [];
  const { path } = lone;
  // The planner adopts these itself, before all else.
  const move = workspace.isIgnored(childOf(folder, SOURCE_NAME)) ? undefined : { agents, apply: (): void => {} };
  const obstacle = 'git ignores AGENTS.md, where this text belongs; take it out of .gitignore';
  return [
    { kind: 'unshared', path, subject: folder === '' ? 'file' : 'nested file', agents, move, obstacle, referred: [] },
  ];
}

function driftedFiles(scene: Scene): Mismatch[] {
  const { workspace, team, folder } = scene;
  const entries = catalogByFolder(workspace).get(workspace.absolute(folder)) ?? [];
  const all = entries.flatMap(({ kind, path }) => {
    const isShared = kind === 'instructions' && !/\.(?:local|override)\.md$/.test(path);
    const file = isShared ? workspace.read(workspace.absolute(path)) : undefined;
    return file && file.bytes.length > MAX_STUB_BYTES && file.bytes.length <= MAX_BRIDGED_BYTES ? file : [];
  });
  if (all.length < 2) return [];
  const source = workspace.read(workspace.absolute(childOf(folder, SOURCE_NAME)));
  const files = unique([...all.filter((file) => file === source), ...all]).filter(
    (file) => !isLimited(file) && !isLeftAlone(workspace, workspace.relative(file.real)),
  );
  const readersOf = (file: SourceFile): AgentId[] => team.filter((agent) => gets(workspace, agent, folder, file));
  return files.flatMap((copy, i): Mismatch[] => {
    const original = files.slice(0, i).find((file) => areAlike(file, copy, 3));
    if (!original || readersOf(original).length === 0 || readersOf(copy).length === 0) return [];
    const pair = [original, copy];
    // What a file adds after importing the other is plainly for its own agent.
    if (pair.some((file) => importsOf(scene, file).some(({ target }) => pair.includes(target)))) return [];
    const agents = unique(pair.flatMap(readersOf)).filter((agent) =>
      pair.some((file) => statementsOnlyIn(file, ...startFilesOf(scene, agent)).length > 0),
    );
    if (agents.length === 0) return [];
    const [path, other] = [workspace.relative(copy.real), workspace.relative(original.real)];
    const move = original === source ? takeOver(scene, copy, original, agents) : undefined;
    return [{ kind: 'drifted', path, other, subject: 'file', agents, move }];
  });
}

/** A copy that has only grown becomes the AGENTS.md, and then a bridge to it. */
function takeOver({ workspace }: Scene, copy: SourceFile, source: SourceFile, agents: AgentId[]): Repair | undefined {
  const own = new Set(statementsIn(copy.decoded.text));
  const isSound = [copy, source].every(({ decoded }) => decoded.isValid && !isUtf16(decoded));
  if (!isSound || !statementsIn(source.decoded.text).every((line) => own.has(line))) return undefined;
  const [from, to] = [workspace.relative(copy.real), workspace.relative(source.real)];
  const text = withLineEnd(carried(workspace, copy.decoded.text, from, to), lineEndOf(source.decoded.text));
  return { agents, apply: (draft) => draft.writeText(to, text) };
}

function importsOf({ workspace }: Scene, file: SourceFile): { target: SourceFile; start: number; end: number }[] {
  if (!/@\S*\.[a-z]/i.test(file.utf8)) return [];
  return ADOPTED.importsIn(file).flatMap(({ offset, written }) => {
    const target = workspace.read(resolvePath(parentOf(file.real), written));
    return target && target !== file ? { target, start: offset, end: offset + written.length + 1 } : [];
  });
}

function unexpandedImports(scene: Scene): Mismatch[] {
  const { workspace, team, folder } = scene;
  const place = childOf(folder, SOURCE_NAME);
  const file = workspace.read(workspace.absolute(place));
  const imports = file ? importsOf(scene, file) : [];
  if (!file || imports.length === 0 || isLeftAlone(workspace, place)) return [];
  const { text } = file.decoded;
  const path = workspace.relative(file.real);
  return imports.flatMap(({ target, start, end }): Mismatch[] => {
    const hasCopy = (agent: AgentId): boolean => {
      const { start: loads, scoped } = traceAt(workspace, agent, folder);
      return (
        statementsOf(target).size > 0 &&
        statementsOnlyIn(target, ...[...loads, ...scoped].map((load) => load.file)).length === 0
      );
    };
    const misses = (agent: AgentId): boolean =>
      gets(workspace, agent, folder, file) &&
      !gets(workspace, agent, folder, target) &&
      isMeantFor(target, agent) &&
      !hasCopy(agent);
    const agents = team.filter(misses);
    if (agents.length === 0) return [];
    const lines = text.slice(0, start).split('\n');
    const words = `${lines.at(-1)}${/.*/.exec(text.slice(end))?.[0]}`;
    const leadIn = lines.slice(0, -1).findLast((line) => /\p{L}/u.test(line) && !/^\W*@/.test(line)) ?? '';
    const isReferral = /\p{L}/u.test(words) || (/:\s*$/.test(leadIn) && ASKS_TO_READ.test(leadIn));
    const isStub =
      path === place && text.trim() === text.slice(start, end) && parentOf(target.real) === parentOf(file.real);
    const apply = (draft: Draft, mayLink: boolean): void =>
      draft.set(
        place,
        mayLink
          ? { kind: 'link', target: relativePath(parentOf(file.real), target.real) }
          : { kind: 'file', bytes: target.bytes },
      );
    const repair = isStub ? { agents, apply } : undefined;
    const other = workspace.relative(target.real);
    return [{ kind: 'import', path, other, subject: 'file', agents, span: { start, end }, isReferral, repair }];
  });
}
