import { AgentbriefError } from '../../text/errors.js';
import { tryGit } from '../../workspace/git.js';
import { resolveCommit } from '../../workspace/open.js';

/** What the working tree is compared with. */
export interface Base {
  /** As the user gave it, or the name of the main branch. */
  ref: string;
  commit: string;
}

const USUAL_NAMES = ['main', 'master', 'trunk'];
const UNSHALLOW = 'this clone is shallow, so run "git fetch --unshallow" (in GitHub Actions, set fetch-depth: 0)';

/** The commit that `ref` names; without one, where the current branch left the main branch. */
export function baseOf(root: string, ref: string | undefined): Base {
  if (ref !== undefined) return { ref, commit: resolveCommit(root, ref) };
  const ask = (...args: string[]): string | undefined => tryGit(root, args)?.trim();
  const [shallowness, head] = [ask('rev-parse', '--is-shallow-repository'), ask('rev-parse', '--verify', 'HEAD')];
  if (shallowness === undefined) throw new AgentbriefError('diff needs a git repository, and git on the PATH');
  if (head === undefined) throw new AgentbriefError('there is nothing to compare with yet; make a commit first');
  const isShallow = shallowness === 'true';
  const remoteDefault = ask('symbolic-ref', '--short', 'refs/remotes/origin/HEAD')?.replace(/^origin\//, '');
  // A clone of one branch takes that branch for the default, and would be compared with itself.
  const isOwn = remoteDefault === ask('symbolic-ref', '--short', 'HEAD');
  const names = isOwn ? [...USUAL_NAMES, isShallow ? undefined : remoteDefault] : [remoteDefault, ...USUAL_NAMES];

  for (const name of names.filter((one) => one !== undefined)) {
    const refs = [`refs/heads/${name}`, `refs/remotes/origin/${name}`];
    const tips = refs.flatMap((one) => ask('rev-parse', '--verify', '--quiet', one) ?? []);
    if (tips.length === 0) continue;
    // Either copy of the branch may be behind; given both, git finds the later fork point.
    const commit = ask('merge-base', head, ...tips);
    if (commit) return { ref: name, commit };
    throw new AgentbriefError(`cannot find where this branch left ${name}; ${isShallow ? UNSHALLOW : 'name a ref'}`);
  }
  const help = isShallow ? `${UNSHALLOW} and fetch that branch` : 'name a ref, as in "agentbrief diff HEAD"';
  throw new AgentbriefError(`cannot find the main branch; ${help}`);
}
