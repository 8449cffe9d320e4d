import type { Launch } from '../agents/model.js';
import type { Team } from '../config/team.js';
import { prepareLaunch } from '../features/context/launch.js';
import type { Invocation } from './invocation.js';

export interface LaunchFlags {
  /** False with --no-user. */
  user: boolean;
  kiroAgent?: string;
}

export function launchOf({ cwd, user, agents }: Invocation, flags: LaunchFlags): { launch: Launch; team: Team } {
  return prepareLaunch({ startFolder: cwd, user: flags.user ? user : undefined, agents, customAgent: flags.kiroAgent });
}
