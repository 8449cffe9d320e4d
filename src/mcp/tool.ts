import { resolve } from 'node:path';
import type * as z from 'zod';
import type { AgentId } from '../agents/ids.js';
import type { Session } from '../session/session.js';
import { AgentbriefError } from '../text/errors.js';
import { isInside, portable } from '../workspace/paths.js';
import type { User } from '../workspace/workspace.js';

/** Where the server was started, and for whom. */
export interface Setting {
  session: Session;
  cwd: string;
  agents: AgentId[] | undefined;
  user: User;
}

/** Each word of a description is paid for in every session of the agent. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  isReadOnly: boolean;
  run(input: z.infer<Input>, setting: Setting): string | Promise<string>;
}

export function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

/** A path from the repository root, or an absolute one, made absolute. One that leads out is refused. */
export function pathInside({ root, workspace }: Session, typed: string): string {
  const path = portable(resolve(root, typed));
  if (isInside(path, root) && workspace.resolve(path).kind !== 'outside' && !isInside(path, `${root}/.git`))
    return path;
  throw new AgentbriefError(`${typed} is outside the repository; give a path from ${root}`);
}
