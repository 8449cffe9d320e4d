import { errorCode } from '../text/errors.js';

/** Whether this machine has a process with this id, be it another user's. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
