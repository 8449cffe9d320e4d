// Each layout turns the files that an agent looks for into one kind of bridge. The models then say which is right.
import type { Bridge, BridgeStep } from '../../agents/descriptor.js';
import { AGENT_IDS, type AgentId } from '../../agents/ids.js';
import { AGENTS } from '../../agents/registry.js';
import type { Draft } from '../../edit/draft.js';
import { addHiddenImport, addImport, addLink, dropBridges, dropImports, moveToRule } from './file-steps.js';
import type { NamesIn, Site } from './places.js';
import { addFileName, dropFileName } from './setting-steps.js';
import type { Strategy } from './strategies.js';

export interface Layout {
  strategy: Strategy;
  /** It leans on a default of the agent that one person's private file turns off. */
  isFragile: boolean;
  apply(draft: Draft, sites: readonly Site[]): void;
}

/** The files of one agent, which other agents may read as well. */
export interface Family {
  owner: AgentId;
  /** Those whom these files can give a text twice. */
  readers: AgentId[];
  /** Those who may get text through these files, be it by way of a link to them. */
  guarded: AgentId[];
  namesIn: NamesIn;
  /** Of two that are as good and as small, the earlier wins. */
  layouts: Layout[];
}

const PLAIN_STEPS = { addLink, addImport, addHiddenImport, dropImports, dropBridges };

function take(step: BridgeStep, draft: Draft, site: Site): void {
  if (typeof step === 'string') PLAIN_STEPS[step](draft, site);
  else if ('moveTo' in step) moveToRule(draft, site, step.moveTo);
  else if ('addName' in step) addFileName(draft, site, step.addName);
  else dropFileName(draft, site, step.dropName);
}

function layoutOf([strategy, ...steps]: Bridge['layouts'][number], { dependsOnUser }: Bridge): Layout {
  const apply: Layout['apply'] = (draft, sites) => {
    for (const step of steps) for (const site of sites) take(step, draft, site);
  };
  return { strategy, apply, isFragile: dependsOnUser && strategy === 'none' };
}

/** Those that only tidy up come last, after the bridges that may make a file needless. */
export function familiesIn({ workspace }: Draft): Family[] {
  const families = AGENT_IDS.flatMap((owner): Family[] => {
    const { bridge } = AGENTS[owner];
    if (!bridge) return [];
    const names = bridge.placesIn(workspace, '');
    const readers = AGENT_IDS.filter((agent) => AGENTS[agent].files.alwaysOn.some((name) => names.includes(name)));
    const guarded = AGENT_IDS.filter((agent) => readers.includes(agent) || AGENTS[agent].bridge);
    const layouts = bridge.layouts.map((layout) => layoutOf(layout, bridge));
    return [{ owner, readers, guarded, namesIn: bridge.placesIn, layouts }];
  });
  return families.sort((a, b) => Number(a.layouts.length === 1) - Number(b.layouts.length === 1));
}
