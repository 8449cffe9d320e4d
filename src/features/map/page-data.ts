// All that the page knows. It holds no loading rule: every session in it is a trace, and what repeats is stored once.
import type { LoadReason } from '../../agents/model.js';
import type { Finding, Summary } from '../../rules/finding.js';
import type { MappedAgent, StartCost } from './model.js';

/** An index into the table of that name. */
type TextId = number;
type SourceId = number;
type ListId = number;
type ViewId = number;

export interface PageData {
  /** The name of the repository's folder. */
  name: string;
  agents: (MappedAgent & { caveat?: string | undefined })[];
  /** The root first, and each folder followed by all that lie inside it. */
  folders: PageFolder[];
  /** In the order of their folders. */
  fileGroups: FileGroup[];
  findings: Finding[];
  summary: Summary;
  texts: string[];
  sources: Source[];
  parts: Part[];
  misses: Miss[];
  views: View[];
  lists: number[][];
}

export interface PageFolder {
  /** The root is ".". */
  path: string;
  /** An index into the folders. */
  parent?: number | undefined;
  /** Its own files, in a few words. */
  holds: string;
  /** Its first file group, which stands for any file there that no narrower pattern matches. */
  firstGroup: number;
  /** One for each agent. */
  sessions: PageSession[];
}

export interface PageSession {
  tokens: number;
  trouble?: keyof Pick<StartCost, 'cut' | 'missed' | 'twice'> | undefined;
  budget?: Budget | undefined;
  start: ViewId;
  /** A view for each file group in or below the folder, from `firstGroup` on. */
  reads: ListId;
}

export interface Budget {
  limit: number;
  /** The sources that share it, in order. */
  sources: ListId;
}

/** Files that no agent tells apart: they have the same nearest folder of the map, and match the same rules. */
export interface FileGroup {
  folder: number;
  /** Each subfolder, as seen from that folder, and a list of the texts that are its files' names. */
  files: [subfolder: TextId, names: ListId][];
}

/** A moment of a session. */
export type View = [
  /** What the start, or the read, brings. */
  parts: ListId,
  /** All that is missing by then. */
  misses: ListId,
  /** The sources that the model can ask for. */
  onRequest: ListId,
];

/** A real file. */
export interface Source {
  path: string;
  /** The nearest folder of the map. */
  folder: number;
  bytes: number;
  text: TextId;
}

/** A piece of text that reaches the model. */
export interface Part {
  source: SourceId;
  /** The name that the agent knows it by, where that is a link. */
  link?: string | undefined;
  reason: LoadReason;
  via?: string | undefined;
  /** The span of its source's text, or a text of its own where the agent has changed it. */
  text: [start: number, end: number] | TextId;
  tokens: number;
  continued?: boolean | undefined;
  cut?: { line: number; message: string; help: string } | undefined;
  uncertain?: string | undefined;
}

export interface Miss {
  path: string;
  source?: SourceId | undefined;
  message: string;
  help?: string | undefined;
  /** The same text arrives from another file. */
  isCopy?: boolean | undefined;
  /** A loss is against what one would expect; a rule that waits for another file is neither that nor routine. */
  weight: 'loss' | 'routine' | 'waiting';
}
