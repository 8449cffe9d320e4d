/** A fault in the input or the surroundings. The message is one line that names the cause and the fix. */
export class AgentbriefError extends Error {
  override readonly name: string = 'AgentbriefError';
}

export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : undefined;
}

const SYSTEM_CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOENT: 'no such file or folder',
  EISDIR: 'it is a folder',
  ELOOP: 'its links form a loop',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it is over the limit on file size',
  EROFS: 'the disk is read-only',
};

/** The cause of any thrown value, in one line of plain words. */
export function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return SYSTEM_CAUSES[errorCode(error) ?? ''] ?? message.trim().split('\n', 1)[0] ?? '';
}
