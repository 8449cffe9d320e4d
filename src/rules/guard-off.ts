import { HOOK_SCRIPT, type HookFormat } from '../agents/hook-format.js';
import type { AgentId } from '../agents/ids.js';
import { guardedByDefault, hasHook, hookFormatsOf, hookPathOf } from '../agents/installed-hooks.js';
import { entryFault, type Fault, isLeftOutOfClones, scriptFault } from '../features/guard/coverage.js';
import { likelyStartFolders } from '../features/guard/start-folders.js';
import { readStore, STORE_FILE, type Store } from '../runtime/hook/store.js';
import { groupBy, oncePer, unique } from '../text/collections.js';
import { AgentbriefError } from '../text/errors.js';
import { counted, listed } from '../text/words.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Project } from './project.js';
import { FILE_START, type Report, type Rule } from './rule.js';

export const guardOff: Rule = {
  id: 'guard-off',
  summary: 'Guards that an agent does not run, as their hook is missing, damaged or switched off.',
  needs: 'project',
  check(project: Project): Report[] {
    const { workspace, team } = project;
    const formats = hookFormatsOf(team.pickedBy === 'files' ? guardedByDefault([]) : team.agents);
    const store = storeOf(workspace);
    if (typeof store === 'string') return [report('error', store, 'restore it from git', team.agents)];
    if (store.guards.length === 0) return missingStore(workspace, formats);
    const noScript = isLeftOutOfClones(workspace, HOOK_SCRIPT) ? undefined : scriptFault(workspace);
    if (noScript) return [error(noScript, team.agents)];
    if (store.hooks.length === 0 && !formats.some((format) => hasHook(workspace, format, 'before-tool'))) {
      return [
        error(
          { kind: 'not-installed', message: 'no agent has the hook', mend: 'agentbrief guard install' },
          team.agents,
        ),
      ];
    }
    const broken = brokenEntriesOf(workspace).filter(({ format }) => formats.includes(format));
    return [
      ...[...groupBy(broken, ({ format, fault }) => `${format.agent} ${fault.kind}`).values()].map(
        ([{ format, fault }, ...more]) => {
          const others = more.length > 0 ? `, and likewise in ${counted(more.length, 'other folder')}` : '';
          return error({ ...fault, message: fault.message + others }, [format.agent]);
        },
      ),
      ...openFolders(workspace, store, hookFormatsOf(team.agents)),
    ];
  },
};

/** The cause, when it cannot be read. */
const storeOf = oncePer((workspace: Workspace): Store | string => {
  try {
    return readStore(workspace);
  } catch (failure) {
    if (!(failure instanceof AgentbriefError)) throw failure;
    return `the hook refuses every call, as it ${failure.message.replace(/; [^;]*$/, '')}`;
  }
});

const brokenEntriesOf = oncePer((workspace: Workspace): { format: HookFormat; fault: Fault }[] => {
  const store = storeOf(workspace);
  return (typeof store === 'string' ? [] : store.hooks).flatMap(({ agent, folder = '' }) =>
    hookFormatsOf([agent]).flatMap((format) => {
      const isSeen = !isLeftOutOfClones(workspace, hookPathOf(format, 'before-tool', { folder }));
      const isThere = folder === '' || workspace.isFolder(workspace.absolute(folder));
      const fault = isSeen && isThere ? entryFault(workspace, format, { folder }) : undefined;
      return fault ? [{ format, fault }] : [];
    }),
  );
});

const startFoldersOf = oncePer((workspace: Workspace): string[] => {
  const store = storeOf(workspace);
  return typeof store === 'string' ? [] : likelyStartFolders(workspace, store.guards);
});

function missingStore(workspace: Workspace, formats: readonly HookFormat[]): Report[] {
  if (workspace.exists(workspace.absolute(STORE_FILE)) || workspace.isIgnored(STORE_FILE)) return [];
  const hooked = formats.filter((format) => hasHook(workspace, format, 'before-tool'));
  const [first] = hooked;
  if (!first) return [];
  const help = 'restore it from git, or take the entries out';
  const found = report(
    'error',
    `the guard's hook is here, but ${STORE_FILE} is missing`,
    help,
    hooked.map(({ agent }) => agent),
  );
  return [{ ...found, file: hookPathOf(first, 'before-tool') }];
}

/** One warning for all the places where a clone never had the hook. */
function openFolders(workspace: Workspace, { hooks }: Store, formats: readonly HookFormat[]): Report[] {
  const recorded = new Set(hooks.map(({ agent, folder = '' }) => `${agent} ${folder}`));
  const open = formats.flatMap((format) =>
    ['', ...(format.reachesSubfolders ? [] : startFoldersOf(workspace))].flatMap((folder) => {
      const path = hookPathOf(format, 'before-tool', { folder });
      const isRecorded = recorded.has(`${format.agent} ${folder}`);
      const ignored = isRecorded ? [HOOK_SCRIPT, path].find((it) => isLeftOutOfClones(workspace, it)) : undefined;
      const isOpen = isRecorded ? ignored !== undefined : !hasHook(workspace, format, 'before-tool', { folder });
      return isOpen ? [{ agent: format.agent, folder, ignored }] : [];
    }),
  );
  if (open.length === 0) return [];
  const folders = unique(open.map(({ folder }) => (folder ? `${folder}/` : 'the root')));
  const ignored = open.find((it) => it.ignored)?.ignored;
  const help = ignored ? `git ignores ${ignored}, so run: git add -f ${ignored}` : 'run: agentbrief guard install';
  const message = `no guard holds in a session that starts in ${listed(folders, 3)}`;
  return [report('warning', message, help, unique(open.map(({ agent }) => agent)))];
}

function error({ message, mend }: Fault, agents: readonly AgentId[]): Report {
  return report('error', `the guards are off: ${message}`, mend.replace(/^(?=agentbrief )/, 'run: '), agents);
}

function report(severity: Report['severity'], message: string, help: string, agents: readonly AgentId[]): Report {
  return { ...FILE_START, file: STORE_FILE, severity, message, help, agents };
}
