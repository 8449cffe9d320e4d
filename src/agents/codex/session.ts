import { stringsIn } from '../../document/data.js';
import { unique } from '../../text/collections.js';
import { parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { emptySkip, isBlank, isProvablyMissing, readCandidate, skipLosers } from '../common/candidates.js';
import { inHome, pathsIn, pathVariable, resolveWithHome } from '../common/environment.js';
import { refused } from '../common/settings.js';
import type { Launch, Load, Remarks, Session, Skip } from '../model.js';
import { DEFAULT_BUDGET, fitBudget } from './budget.js';
import { type CodexConfig, offsetOf, readConfig } from './config.js';
import { offerRoles, offerSkills } from './offers.js';

const NAMES = ['AGENTS.override.md', 'AGENTS.md'];

export function launchCodex(launch: Launch, remarks: Remarks): Session {
  const { workspace } = launch;
  const chosenHome = pathVariable(launch, 'CODEX_HOME');
  const codexHome = chosenHome ?? inHome(launch, '.codex');
  const config = readConfig(launch, codexHome, remarks);
  if (chosenHome && !workspace.isFolder(chosenHome)) {
    const message = 'Codex does not start: CODEX_HOME names no folder';
    remarks.halt = { path: chosenHome, reason: 'unreadable', message, help: 'create it, or unset the variable' };
  }
  const skillFolders = [
    ...pathsIn(config.chain, ['.agents/skills', '.codex/skills']),
    ...pathsIn([inHome(launch, '.agents'), codexHome], ['skills']),
  ];
  offerSkills(workspace, skillFolders, remarks);
  offerRoles(workspace, pathsIn([...pathsIn(config.chain.toReversed(), ['.codex']), codexHome], ['agents']), remarks);
  const start = [
    ...configuredTexts(launch, config, remarks),
    ...globalFile(workspace, codexHome, remarks),
    ...projectFiles(workspace, config, remarks),
  ];
  return { start, read: () => [], compact: () => start };
}

function configuredTexts(launch: Launch, config: CodexConfig, remarks: Remarks): Load[] {
  const loads: Load[] = [];
  const base = config.layerWith('model_instructions_file');
  const path = base && resolveWithHome(launch, parentOf(base.file.real), String(base.fields.model_instructions_file));
  const file = path && readCandidate(launch.workspace, path, remarks);
  const baseText = file ? file.utf8.trim() : '';
  if (file && baseText) loads.push({ path, file, reason: 'resource', via: base.file.real, text: baseText });
  else if (path && (file || isProvablyMissing(launch.workspace, path))) {
    const message = `Codex does not start: model_instructions_file names ${file ? 'an empty' : 'no'} file`;
    const help = "correct it; the path starts at the config file's own folder";
    remarks.halt ??= { path: base.file.real, reason: 'unreadable', message, help };
    remarks.faults.push(...refused(base.file, offsetOf(base.file, 'model_instructions_file'), message, help).faults);
  }
  const developer = config.layerWith('developer_instructions');
  const text = String(developer?.fields.developer_instructions ?? '');
  if (developer && text) loads.push({ path: developer.file.real, file: developer.file, reason: 'settings', text });
  return loads;
}

// Unlike in a project, a blank file gives way to the next name here. A byte order mark counts as text.
function globalFile(workspace: Workspace, codexHome: string | undefined, remarks: Remarks): Load[] {
  const paths = pathsIn([codexHome], NAMES);
  for (const [i, path] of paths.entries()) {
    const file = readCandidate(workspace, path, remarks);
    if (!file || (isBlank(file.utf8) && !file.decoded.hasBom)) continue;
    skipLosers(workspace, path, paths.slice(i + 1), remarks);
    return [{ path, file, reason: 'user', text: file.utf8.trim() }];
  }
  return [];
}

function projectFiles(workspace: Workspace, config: CodexConfig, remarks: Remarks): Load[] {
  const fallbacks = stringsIn(
    config.layerWith('project_doc_fallback_filenames')?.fields.project_doc_fallback_filenames,
  );
  const names = unique([...NAMES, ...fallbacks.map((name) => name.trim()).filter((name) => /^[^/]+$/.test(name))]);
  const loads: Load[] = [];
  let loop: string | undefined;
  for (const folder of config.chain) {
    const paths = pathsIn([folder], names);
    for (const [i, path] of paths.entries()) {
      if (workspace.resolve(path).kind === 'loop') loop ??= path;
      const file = readCandidate(workspace, path, remarks);
      if (!workspace.isFile(path)) continue;
      skipLosers(workspace, path, paths.slice(i + 1), remarks);
      if (file && isBlank(file.utf8)) remarks.skipped.push(emptySkip(path));
      else if (file) loads.push({ path, file, reason: 'project', text: file.utf8 });
      break;
    }
  }
  const refusal = refusalOfAll(workspace, config, loop);
  if (refusal) {
    remarks.skipped.push(...loads.map(({ path }) => ({ path, ...refusal })));
    return [];
  }
  const limit = config.layerWith('project_doc_max_bytes')?.fields.project_doc_max_bytes ?? DEFAULT_BUDGET;
  return fitBudget(loads, Number(limit), remarks);
}

function refusalOfAll(workspace: Workspace, config: CodexConfig, loop?: string): Omit<Skip, 'path'> | undefined {
  if (config.isUntrusted) {
    const help = 'set its trust_level to "trusted" in your config.toml';
    return { reason: 'untrusted', message: 'the project is marked untrusted, so none of its files load', help };
  }
  if (loop === undefined) return undefined;
  const message = `${workspace.relative(loop)} is a loop of links, which makes Codex drop every project file`;
  return { reason: 'broken-link', by: loop, message, help: 'delete that link' };
}
