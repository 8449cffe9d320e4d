import { confirm, isCancel, multiselect, text } from '@clack/prompts';
import { AGENT_IDS } from '../../agents/ids.js';
import { AGENTS } from '../../agents/registry.js';
import type { Team } from '../../config/team.js';
import type { Draft } from '../../edit/draft.js';
import type { SetupRequest } from '../../features/setup/plan.js';
import { recordedUrlOf, urlProblemOf, WORKFLOW } from '../../features/setup/workflow.js';

/** Asks for what no flag gave. Gives nothing when the person cancels. */
export async function ask(draft: Draft, given: SetupRequest, team: Team): Promise<SetupRequest | undefined> {
  const options = AGENT_IDS.map((value) => ({ value, label: AGENTS[value].name }));
  const agents =
    team.pickedBy === 'request'
      ? team.agents
      : await multiselect({ message: 'Which agents does the team use?', options, initialValues: team.agents });
  if (isCancel(agents)) return undefined;
  const mcp = given.mcp || (await confirm({ message: 'Register the MCP server with them?', initialValue: false }));
  if (isCancel(mcp)) return undefined;
  const hasWorkflow = draft.readText(WORKFLOW) !== undefined;
  const ci =
    given.ci ||
    (!hasWorkflow && (await confirm({ message: 'Check pull requests with GitHub Actions?', initialValue: false })));
  if (isCancel(ci)) return undefined;
  const needsUrl = ci && !hasWorkflow && (given.url ?? recordedUrlOf(draft)) === undefined;
  const validate = (typed = ''): string | undefined => urlProblemOf(typed.trim())?.replace(/^/, 'It ');
  const url = needsUrl
    ? await text({ message: 'From which git URL does it install agentbrief?', validate })
    : given.url;
  return isCancel(url) ? undefined : { agents, mcp, ci, url: url?.trim() };
}
