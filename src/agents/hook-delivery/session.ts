// Adds what the hook of `bridge --hooks` sends to an agent's own session, so that every view of a trace shows it.
import { oncePerPair } from '../../text/collections.js';
import { foldersBetween } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { HOOK_FORMATS } from '../hook-formats.js';
import type { AgentId } from '../ids.js';
import type { Launch, Load, Remarks, Session } from '../model.js';
import { scopeOf } from '../rule-scope.js';
import { isDelivering } from './installed.js';
import { RULE_PLACES } from './places.js';
import { type FoundRule, rulesIn } from './rules.js';
import { Sender } from './sender.js';

const ANY_FILE = { text: '**', matches: (): boolean => true };

export const deliveredRulesIn: (workspace: Workspace, folder: string) => FoundRule[] = oncePerPair(
  (workspace, folder) => rulesIn(workspace, folder, { places: RULE_PLACES, scopeOf }),
);

export function withHookDelivery(agent: AgentId, launch: Launch, remarks: Remarks, own: Session): Session {
  if (!isDelivering(launch.workspace, agent, launch.startFolder)) return own;
  return remarks.skipped.some(({ reason }) => reason === 'untrusted') ? own : withHook(agent, launch, remarks, own);
}

/** Whether or not the hook is installed. */
export function withHook(agent: AgentId, { workspace, startFolder }: Launch, remarks: Remarks, own: Session): Session {
  const format = HOOK_FORMATS[agent]?.delivery;
  if (!format) return own;
  remarks.hasHook = true;
  const keys = new Set<string>();
  const sender = new Sender({
    agent,
    format,
    workspace,
    startFolder,
    rulesIn: (folder): FoundRule[] => deliveredRulesIn(workspace, folder),
    sent: { has: (key): boolean => keys.has(key), claim: (key): boolean => Boolean(keys.add(key)) },
  });
  const known = new Set<string>();
  const noteRulesIn = (folders: readonly string[]): void => {
    for (const folder of folders.filter((one) => !known.has(one))) {
      known.add(folder);
      const rules = deliveredRulesIn(workspace, folder).filter((rule) => sender.isLacking(rule));
      remarks.scoped.push(...rules.map((rule) => ({ ...rule, isFromHook: true })));
    }
  };
  noteRulesIn(foldersBetween(workspace.root, startFolder));
  for (const { path, file } of sender.startImports) {
    remarks.scoped.push({ path, file, patterns: [ANY_FILE], matches: ANY_FILE.matches, isFromHook: true });
  }

  const read = (path: string): Load[] => {
    const loads = own.read(path);
    noteRulesIn(sender.foldersOf(workspace.resolve(path).real));
    const resultBytes = format.maxResultBytes
      ? loads.reduce((bytes, { text }) => bytes + Buffer.byteLength(text), workspace.read(path)?.bytes.length ?? 0)
      : 0;
    const { pieces, postponed } = sender.send({
      paths: [path],
      isLoading: format.loadingTools.length > 0,
      resultBytes,
    });
    for (const piece of postponed) {
      const message = 'one answer of the hook has no room for it, so the model is told to read it';
      remarks.skipped.push({
        path: piece.path,
        reason: 'over-budget',
        message,
        help: 'shorten the files of that folder',
      });
    }
    return [...loads, ...pieces.map(({ key, ...load }) => ({ ...load, isFromHook: true }))];
  };
  return { ...own, read };
}
