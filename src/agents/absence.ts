import { remembered } from '../text/collections.js';
import { listed } from '../text/words.js';
import { childOf, isInside, nameOf, parentOf } from '../workspace/paths.js';
import { classify, isOwnFile, searchesFor } from './catalog.js';
import { duplicateSkip, emptySkip, isBlank } from './common/candidates.js';
import { deliveryOf } from './delivery.js';
import { AGENTS_MD_OWNER } from './ids.js';
import type { Launch, Skip, Trace } from './model.js';
import { AGENTS } from './registry.js';
import { rightPathOf } from './right-path.js';
import { anyFileIn, surveyOf } from './survey.js';
import { trace } from './trace.js';

/** Says why a file is not in a session, asking the agent's model what would bring it. */
export class Absences {
  readonly #launch: Launch;
  readonly #session: Trace;
  #everywhere: Trace | undefined;

  /** `everywhere` is a session that has read all that could matter: by default, a file in every start folder. */
  constructor(launch: Launch, session: Trace, everywhere?: Trace) {
    this.#launch = launch;
    this.#session = session;
    this.#everywhere = everywhere;
  }

  explain(path: string): Skip {
    const { workspace, startFolder } = this.#launch;
    const { agent } = this.#session;
    const { real } = workspace.resolve(path);
    const noted = skipIn(this.#session, path, real);
    if (noted) return noted;
    const twin = [...this.#session.start, ...this.#session.onTouch].find(
      ({ file, reason }) => file.real === real && reason !== 'listed',
    );
    if (twin) return duplicateSkip(workspace, path, twin.path);

    const survey = surveyOf(workspace);
    this.#everywhere ??= trace(agent, this.#launch, survey.startFolders.map(anyFileIn));
    const rule = this.#everywhere.scoped.find(({ file }) => file.real === real);
    if (rule) {
      const message = `it loads after a read of a file that matches ${
        listed(
          rule.patterns.map(({ text }) => text),
          3,
        ) || 'its patterns'
      }`;
      return { path, reason: 'no-match', message };
    }
    const entry = isInside(path, workspace.root) ? classify(workspace.relative(path)) : undefined;
    const folder = entry ? workspace.absolute(entry.folder) : parentOf(path);
    const name = folder === workspace.root ? 'the root' : `${workspace.relative(folder)}/`;
    if (deliveryOf(this.#everywhere).has(real)) {
      return { path, reason: 'other-folder', message: `it loads after a read of a file in ${name}` };
    }
    const later = skipIn(this.#everywhere, path, real);
    if (later && later.reason !== 'read-refused') return later;
    if (entry && folder !== startFolder) {
      const there = survey.traceFrom(agent, folder);
      if (deliveryOf(there).has(real)) {
        return { path, reason: 'other-folder', message: `it loads only in a session that starts in ${name}` };
      }
      const skip = skipIn(there, path, real);
      if (skip) return skip;
    }
    return neverRead(this.#launch, this.#session, path);
  }
}

const skipsByPath = new WeakMap<Trace, Map<string, Skip>>();

/** What a trace noted first about a file, under the given name or its real one. */
export function skipIn(session: Trace, path: string, real: string): Skip | undefined {
  if (session.skipped.length === 0) return undefined;
  const skips = remembered(
    skipsByPath,
    session,
    () => new Map(session.skipped.toReversed().map((skip) => [skip.path, skip])),
  );
  const skip = skips.get(path) ?? skips.get(real);
  return skip && { ...skip, path };
}

function neverRead({ workspace }: Launch, { agent }: Trace, path: string): Skip {
  const file = workspace.read(path);
  const { kind, linkTarget } = workspace.resolve(path);
  if (kind === 'dangling')
    return { path, reason: 'broken-link', message: `it links to ${linkTarget}, which does not exist` };
  if (file && isBlank(file.utf8)) return emptySkip(path);
  const { reads, skillFolders } = AGENTS[agent];
  const entry = classify(workspace.relative(path));
  const message =
    entry?.kind === 'skill' ? `it looks for skills in ${listed(skillFolders, 5)}` : `it reads only ${reads}`;
  if (entry?.kind === 'skill' && !searchesFor(agent, entry)) {
    const place = childOf(entry.folder, `${skillFolders[0]}/${nameOf(parentOf(path))}`);
    return { path, reason: 'not-read', message: `${message}; link ${place} to this skill's folder` };
  }
  if (entry?.kind === 'subagent' || entry?.kind === 'prompt') {
    return { path, reason: 'not-read', message: `it does not look for ${entry.kind}s in ${parentOf(entry.path)}` };
  }
  if (entry?.kind === 'instructions' && entry.path === childOf(entry.folder, 'AGENTS.md')) {
    return { path, reason: 'not-read', message, help: `run: agentbrief bridge --agent ${agent}` };
  }
  if (
    entry &&
    (isOwnFile(agent, entry) || entry.kind === 'skill' || (entry.owner === AGENTS_MD_OWNER && entry.isMisspelt))
  ) {
    const right = rightPathOf(entry.path);
    if (right === undefined) return { path, reason: 'wrong-place', message };
    const help = workspace.exists(workspace.absolute(right)) ? `move its text into ${right}` : `rename it to ${right}`;
    const isInPlace = parentOf(right) === parentOf(entry.path);
    if (isInPlace) return { path, reason: 'wrong-name', message: `the name must be exactly ${nameOf(right)}`, help };
    return { path, reason: 'wrong-place', message: `it belongs at ${right}`, help };
  }
  return { path, reason: 'not-read', message };
}
