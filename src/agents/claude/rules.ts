import { oncePer, remembered } from '../../text/collections.js';
import type { SourceFile } from '../../workspace/source.js';
import { walk } from '../../workspace/walk.js';
import { oncePerPath } from '../common/cache.js';
import { below } from '../common/scoped.js';
import { type Load, noRemarks, type ScopedRule } from '../model.js';
import { type ClaudeContext, FileLoader } from './file-loader.js';
import { ruleFaultsOf, scopeOf } from './front-matter.js';

/** A rules folder, and the folder that its patterns start from. */
export interface RuleFolder {
  folder: string;
  base: string;
  /** Whether its links and imports may lead out of the start folder. */
  mayLeave: boolean;
}

export interface WaitingRule extends ScopedRule {
  load: Load;
}

const ruleFilesIn = oncePerPath((workspace, folder) =>
  walk(workspace, folder, { followLinks: true }).filter((path) => path.endsWith('.md')),
);

const scopesByBase = oncePer((_file: SourceFile) => new Map<string, Pick<ScopedRule, 'patterns' | 'matches'>>());

/** The rules that always load. Each file that a rule imports is judged by its own front matter. */
export function plainRules(loader: FileLoader, rules: RuleFolder): Load[] {
  return loadRules(loader, rules).filter(({ file }) => !scopeOf(file));
}

export function waitingRules(context: ClaudeContext, rules: RuleFolder): WaitingRule[] {
  const { launch, settings } = context;
  if (ruleFilesIn(launch.workspace, rules.folder).length === 0) return [];
  // What this pass would remark, the pass for plain rules already has.
  const unheard = { launch, settings, remarks: noRemarks() };
  return loadRules(new FileLoader(unheard), rules).flatMap((load): WaitingRule[] => {
    const scope = scopeOf(load.file);
    if (!scope) return [];
    const { patterns, matches } = remembered(scopesByBase(load.file), rules.base, () => ({
      patterns: scope.patterns.map(({ text, matches }) => ({ text, matches: below(rules.base, matches) })),
      matches: below(rules.base, scope.matches),
    }));
    load.reason = 'scoped-rule';
    return [{ path: load.path, file: load.file, patterns, matches, load }];
  });
}

function loadRules(loader: FileLoader, { folder, mayLeave }: RuleFolder): Load[] {
  const { launch, remarks } = loader.context;
  return ruleFilesIn(launch.workspace, folder).flatMap((path) => {
    const file = launch.workspace.read(path);
    if (file && file.real !== path && loader.isWithheld(path, mayLeave)) return [];
    const loads = loader.load(path, 'rule', mayLeave);
    if (file && loads.length > 0) remarks.faults.push(...ruleFaultsOf(file));
    return loads;
  });
}
