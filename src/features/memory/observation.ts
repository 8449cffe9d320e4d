/** One thing that `resume` compared, or could not. */
export interface Observation {
  /** `note` is news that changes nothing in the checkpoint. */
  status: 'drift' | 'intact' | 'unchecked' | 'note';
  kind:
    | 'repository'
    | 'branch'
    | 'commits'
    | 'rebase'
    | 'changed'
    | 'moved'
    | 'gone'
    | 'added'
    | 'files'
    | 'instructions'
    | 'check'
    | 'probe'
    | 'claim'
    | 'overlap';
  message: string;
  /** Set for a repository other than the checkpoint's own. */
  repository?: string | undefined;
  /** The files that it is about, from their repository's root. */
  paths?: string[];
}
