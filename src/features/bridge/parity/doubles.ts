// Some agents read another's rules folder too, and would get a rule from there and from their own.

import { AGENT_IDS, type AgentId } from '../../../agents/ids.js';
import { AGENTS } from '../../../agents/registry.js';
import { JSONC, parseJson } from '../../../document/json.js';
import type { Draft } from '../../../edit/draft.js';
import { setSetting } from '../../../edit/settings/edit.js';
import { isInside, relativePath } from '../../../workspace/paths.js';
import type { RuleFile } from '../copies/rule-copies.js';
import { withHeaderLine } from '../copies/rule-text.js';
import type { Mismatch } from './mismatch.js';
import type { RuleFamily } from './rule-families.js';
import { gets, type Scene } from './scene.js';

/** The text of a new copy, which agents that have the rule already pass over. */
export function hiddenFrom(text: string, path: string, hasRule: (agent: AgentId) => boolean): string {
  return AGENT_IDS.reduce((result, agent) => {
    const { folders = [], optOut } = AGENTS[agent].rules ?? {};
    const isReader = folders.some((folder) => isInside(path, folder));
    return typeof optOut === 'string' && isReader && hasRule(agent) ? withHeaderLine(result, optOut) : result;
  }, text);
}

export function doublesIn({ workspace, team }: Scene, { source, copies }: RuleFamily): Mismatch[] {
  return team.flatMap((agent): Mismatch[] => {
    const { folders = [], optOut } = AGENTS[agent].rules ?? {};
    const got = [source, ...copies].filter(({ folder, file }) => optOut && gets(workspace, agent, folder, file));
    // A copy in the agent's own format is the one to keep.
    const isForeign = (rule: RuleFile): number => Number(rule !== source && rule.format.folders[0] !== folders[0]);
    const [first, copy] = got.sort((a, b) => isForeign(a) - isForeign(b));
    if (!optOut || !first || !copy) return [];
    const base = {
      kind: 'doubled' as const,
      path: copy.path,
      other: first.path,
      subject: 'rule' as const,
      agents: [agent],
    };
    if (typeof optOut === 'string') {
      const apply = (draft: Draft): void =>
        draft.writeText(copy.path, withHeaderLine(draft.readText(copy.path) ?? '', optOut));
      return [{ ...base, repair: { agents: [], apply } }];
    }
    const foreign = folders
      .slice(1)
      .find((name) => got.some(({ path, folder }) => isInside(relativePath(folder, path), name)));
    const settings = workspace.read(workspace.absolute(optOut.path));
    const isWritable = settings ? parseJson(settings.decoded.text, JSONC).value : !workspace.isIgnored(optOut.path);
    if (!foreign || !isWritable) return [];
    const apply = (draft: Draft): void => setSetting(draft, optOut.path, [optOut.key, foreign], false);
    return [{ ...base, repair: { agents: [], apply } }];
  });
}
