export interface AgentsContextOptions {
  /** The folder that the agent works in. Default: `process.cwd()`. */
  cwd?: string | undefined;
  /** Load a file from every folder between the root of the git repository and `cwd`. Default: false. */
  walkUp?: boolean | undefined;
  /** In each folder, the first of these that exists is loaded. Default: `['AGENTS.md']`. */
  fileNames?: readonly string[] | undefined;
  /** After a read, also give the scoped rules for that file, in any agent's format. Default: false. */
  scopedRules?: boolean | undefined;
  /** The most bytes of file text in the prompt, and in each nested file. Default: no budget. */
  maxBytes?: number | undefined;
  /** Replace keys and passwords with "[masked]". Default: true. */
  maskSecrets?: boolean | undefined;
  /** Called for each warning when its file is loaded. */
  onWarning?: ((warning: ContextWarning) => void) | undefined;
}

export interface ContextFile {
  /** From `cwd`, or with `walkUp` from the repository root, with "/" on every system. */
  path: string;
  /** `start`: it is in the prompt. `read`: a read brought it. */
  loadedAt: 'start' | 'read';
  /** Of the file's text as the model gets it: masked, cut, with LF line ends. */
  bytes: number;
  /** An estimate for the same text. */
  tokens: number;
  /** `line` is the first that the budget leaves out, and `totalBytes` the size without a budget. */
  truncated?: { line: number; totalBytes: number };
}

export interface ContextWarning {
  /** Later releases may add kinds. */
  kind: 'large' | 'secret' | 'timestamp' | 'truncated' | 'wrong-case' | 'outside-link';
  path: string;
  line: number;
  /** One line for a person. It never holds a secret. */
  message: string;
}

/** The instructions of one conversation. Each file is read once, and again only by `reload`. */
export interface AgentsSession {
  /** To append to the system prompt. */
  readonly prompt: string;
  /** The files that the model has: those of the prompt, then those that reads brought. */
  readonly files: readonly ContextFile[];
  /** About those files. */
  readonly warnings: readonly ContextWarning[];
  /** To append to the result of a tool that read `path`: the nested files and scoped rules for it that the model lacks, or "". */
  afterRead(path: string): string;
  /** To send with the summary after a compaction: the nested files that reads have brought, or "". */
  afterCompact(): string;
  /** Starts a new conversation, in which reads bring the nested files again. Returns the prompt, all there is to send. */
  clear(): string;
  /** Reads the files again, and says whether any changed. If it throws, the session is as it was. */
  reload(): boolean;
}
