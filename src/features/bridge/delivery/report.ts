import { catalogOf, isSample } from '../../../agents/catalog.js';
import { approvalOf, isDelivering } from '../../../agents/hook-delivery/installed.js';
import { withHook } from '../../../agents/hook-delivery/session.js';
import type { AgentId } from '../../../agents/ids.js';
import { noRemarks } from '../../../agents/model.js';
import { AGENTS } from '../../../agents/registry.js';
import { anyFileIn } from '../../../agents/survey.js';
import { groupBy, unique } from '../../../text/collections.js';
import { counted, listed } from '../../../text/words.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { deliveryFormatsOf } from './plan.js';

/** What the hook brings, or would bring, to an agent that starts in the root. Paths are from there. */
export interface HookGain {
  agent: AgentId;
  installed: boolean;
  nested: string[];
  rules: string[];
  imports: string[];
  /** What each person must do before it runs. */
  consent: string | undefined;
}

export function hookGainsOf(workspace: Workspace, team: readonly AgentId[]): HookGain[] {
  return deliveryFormatsOf(team).map(({ agent, consent }) => {
    const remarks = noRemarks();
    const launch = { workspace, startFolder: workspace.root };
    const session = withHook(agent, launch, remarks, { start: [], read: () => [], compact: () => [] });
    const entries = catalogOf(workspace).filter(({ kind, path }) => kind !== 'settings' && !isSample(path));
    const folders = unique(['', ...entries.map(({ folder }) => folder)]);
    const loads = folders.flatMap((folder) => session.read(anyFileIn(workspace.absolute(folder))));
    const pathsOf = (items: readonly { path: string }[]): string[] => items.map(({ path }) => workspace.relative(path));
    const imports = pathsOf(loads.filter(({ reason }) => reason === 'import'));
    return {
      agent,
      installed: isDelivering(workspace, agent),
      nested: pathsOf(loads.filter(({ reason }) => reason === 'nested')),
      rules: pathsOf(remarks.scoped).filter((path) => !imports.includes(path)),
      imports,
      consent,
    };
  });
}

/** `flag` is true after --hooks, and false after --no-hooks. */
export function deliveryNotes(gains: readonly HookGain[], flag: boolean | undefined): string[] {
  if (flag === false) return [];
  const missed = gains.filter((gain) => !gain.installed && contentsOf(gain) !== '');
  if (!flag) {
    if (missed.length === 0) return [];
    return [
      'With --hooks, a hook would add these when an agent works on the files that they are for:',
      ...linesOf(missed),
    ];
  }
  if (gains.length === 0) {
    return [
      `--hooks is for ${listed(deliveryFormatsOf().map(({ agent }) => agent))}, and none of them is on the team.`,
    ];
  }
  return [
    'The hook adds these when an agent works on the files that they are for:',
    ...gains.flatMap((gain) => {
      const name = `  ${gain.agent}: `;
      if (!gain.installed) return `${name}nothing, as its settings turn hooks off`;
      const where = AGENTS[gain.agent].hooks?.reachesSubfolders ? '' : ' (sessions that start in the root)';
      return `${name}${contentsOf(gain) || 'nothing yet that it would not load itself'}${where}; ${approvalOf(gain.agent)}`;
    }),
  ];
}

function linesOf(gains: readonly HookGain[]): string[] {
  return [...groupBy(gains, contentsOf)].map(
    ([words, same]) => `  ${same.map(({ agent }) => agent).join(', ')}: ${words}`,
  );
}

function contentsOf({ nested, rules, imports }: HookGain): string {
  const counts = { 'nested file': nested.length, 'scoped rule': rules.length, import: imports.length };
  return listed(Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : [])));
}
