import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { AGENT_IDS, type AgentId } from '../../agents/ids.js';
import { pickTeam } from '../../config/team.js';
import { judgeAnswer } from '../../features/verify/canary/answer.js';
import { createCanary } from '../../features/verify/canary/create.js';
import { describeAnswer, describeCanary } from '../../features/verify/canary/report.js';
import { isDriven } from '../../features/verify/wires.js';
import { decodeText } from '../../text/encoding.js';
import { AgentbriefError, causeOf } from '../../text/errors.js';
import { repositoryRootOf } from '../../workspace/open.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { ExitCode, Invocation } from '../invocation.js';

export function runCanary(invocation: Invocation, workspace: Workspace, reads: string[]): ExitCode {
  const { cwd: startFolder, user } = invocation;
  const canary = createCanary({ workspace, startFolder, reads, user, agents: agentsToAsk(invocation, workspace) });
  if (invocation.format === 'json') invocation.printJson(canary);
  else invocation.print(describeCanary(canary, invocation.paint));
  return 0;
}

export async function runAnswer(invocation: Invocation, file: string): Promise<ExitCode> {
  const answer = judgeAnswer(await readReply(invocation, file), repositoryRootOf(invocation.cwd), invocation.agents);
  if (invocation.format === 'json') invocation.printJson(answer);
  else invocation.print(describeAnswer(answer, invocation.paint));
  return answer.agents.every(({ status }) => status === 'agrees') ? 0 : 1;
}

/** Unless some are named, those of the team that plain `verify` cannot run. */
function agentsToAsk(invocation: Invocation, workspace: Workspace): AgentId[] {
  const { agents, pickedBy } = pickTeam(workspace, invocation.agents);
  const undriven = agents.filter((agent) => !isDriven(agent));
  if (pickedBy !== 'request' && undriven.length > 0) return undriven;
  return agents.length > 0 ? agents : AGENT_IDS.filter((agent) => !isDriven(agent));
}

async function readReply(invocation: Invocation, file: string): Promise<string> {
  if (file === '-' && invocation.isInteractive) invocation.tell("Paste the agent's reply, then press Ctrl-D.");
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(invocation.pathOf(file))).catch((error) => {
    throw new AgentbriefError(`cannot read the reply in ${file}: ${causeOf(error)}`);
  });
  const { text } = decodeText(bytes);
  if (text.trim() === '') throw new AgentbriefError("the reply is empty; save the agent's whole answer and try again");
  return text;
}
