// Tracing every file from every start folder would take minutes, so files that no agent tells apart share a trace.
import { catalogOf } from '../../agents/catalog.js';
import type { AgentId } from '../../agents/ids.js';
import type { ScopedRule, Trace } from '../../agents/model.js';
import { anyFileIn } from '../../agents/survey.js';
import { groupBy, remembered } from '../../text/collections.js';
import { isInside, parentOf } from '../../workspace/paths.js';
import type { MapSurvey } from './survey.js';

/** Files with the same nearest folder of the map, which set off the same rules. Paths are absolute. */
export interface ReadGroup {
  folder: string;
  files: string[];
  /** The file that is traced for them all. */
  sample: string;
  rules: AgentRule[];
}

interface AgentRule {
  agent: AgentId;
  rule: ScopedRule;
}

export class Reads {
  readonly #survey: MapSurvey;
  readonly #sessions = new Map<string, Trace>();
  readonly #heedsFolders = new Map<Trace, boolean>();
  readonly #filesByFolder: ReadonlyMap<string, string[]>;

  constructor(survey: MapSurvey) {
    const { workspace } = survey;
    this.#survey = survey;
    // An agent that reads an instruction file has its text from the read, and may leave it out for that.
    const own = new Set(catalogOf(workspace).map(({ path }) => path));
    const files = workspace.index.paths.filter((path) => !own.has(path)).map((path) => workspace.absolute(path));
    // Files come grouped by folder, so most need no look-up.
    let [lastParent, nearest] = ['', workspace.root];
    this.#filesByFolder = groupBy(files, (path) => {
      const parent = parentOf(path);
      if (parent !== lastParent) [lastParent, nearest] = [parent, survey.nearest(parent)];
      return nearest;
    });
  }

  /** The first group is that of "any file", even where no real file is like it. */
  groupsIn(folder: string): ReadGroup[] {
    const rules = this.#rulesFor(folder);
    const files = [anyFileIn(folder), ...(this.#filesByFolder.get(folder) ?? [])];
    const keyOf = (path: string): string => {
      let key = '';
      for (const { rule } of rules) key += rule.matches(path) ? '1' : '0';
      return key;
    };
    const groups = groupBy(files, keyOf);
    return [...groups].map(([key, members], i) => ({
      folder,
      files: i === 0 ? members.slice(1) : members,
      sample: members[0],
      rules: rules.filter((_, r) => key[r] === '1'),
    }));
  }

  /** The session that starts in a folder and reads a file of a group in or below it. */
  session(agent: AgentId, startFolder: string, { folder, sample, rules }: ReadGroup): Trace {
    const survey = this.#survey;
    const start = survey.start(agent, startFolder);
    const matched = rules.filter((rule) => rule.agent === agent).map(({ rule }) => rule.path);
    const place = this.#heedsFoldersIn(start) ? folder : '';
    if (place === '' && matched.length === 0) return start;
    const key = [agent, startFolder, place, ...matched].join('\0');
    return remembered(this.#sessions, key, () => survey.session(agent, startFolder, [sample]));
  }

  /** Every rule that may be waiting when an agent reads a file there, wherever above it the agent was started. */
  #rulesFor(folder: string): AgentRule[] {
    const survey = this.#survey;
    return survey.agents.flatMap((agent) => {
      const waiting = survey.chainTo(folder).flatMap((startFolder) => {
        const start = survey.start(agent, startFolder);
        if (!this.#heedsFoldersIn(start)) return start.scoped;
        const sample = anyFileIn(folder);
        const session = survey.session(agent, startFolder, [sample]);
        const matched = session.scoped.filter((rule) => rule.matches(sample)).map(({ path }) => path);
        this.#sessions.set([agent, startFolder, folder, ...matched].join('\0'), session);
        return session.scoped;
      });
      return [...groupBy(waiting, ({ path }) => path).values()].map(([rule]) => ({ agent, rule }));
    });
  }

  /** Whether a read can do more than set off the rules that wait from the start. */
  #heedsFoldersIn(start: Trace): boolean {
    return remembered(this.#heedsFolders, start, () => {
      const { agent, startFolder } = start;
      if (!this.#survey.isParent(startFolder)) return false;
      const reads = this.#survey.folders.filter((folder) => isInside(folder, startFolder)).map(anyFileIn);
      const after = this.#survey.session(agent, startFolder, reads);
      return (
        after.onTouch.some(({ reason, via }) => reason !== 'scoped-rule' && via === undefined) ||
        (['scoped', 'skipped', 'onRequest'] as const).some((list) => after[list].length !== start[list].length)
      );
    });
  }
}
