import { type Fields, stringsIn } from '../../document/data.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { JSONC, parseJson } from '../../document/json.js';
import { parseLooseYaml } from '../../document/loose-yaml.js';
import { oncePer } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { listed } from '../../text/words.js';
import { expandGlob } from '../../workspace/expand-glob.js';
import { nameOf, parentOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { pathsIn, resolveWithHome } from '../common/environment.js';
import type { Launch, Load, Remarks } from '../model.js';

export interface CustomAgent {
  name: string;
  file: SourceFile;
  fields: Fields;
}

const parseAgent = oncePer((file: SourceFile): CustomAgent => {
  const { text } = file.decoded;
  const frontMatter = frontMatterOf(text);
  const fields = file.real.endsWith('.json')
    ? (parseJson(text, JSONC).value ?? {})
    : { prompt: text.slice(frontMatter?.bodyOffset ?? 0), ...parseLooseYaml(frontMatter?.source ?? '') };
  return { name: stringsIn(fields.name)[0] ?? stemOf(file), file, fields };
});

/** The agents defined in these .kiro folders, in their order. */
export function customAgentsIn(workspace: Workspace, kiroFolders: (string | undefined)[]): CustomAgent[] {
  return pathsIn(kiroFolders, ['agents'])
    .flatMap((folder) => walk(workspace, folder, { sorted: true }))
    .flatMap((path) => (/\.(?:json|md)$/.test(path) ? (workspace.read(path) ?? []) : []))
    .map(parseAgent);
}

export function findCustomAgent(workspace: Workspace, kiroFolders: (string | undefined)[], name: string): CustomAgent {
  const agents = customAgentsIn(workspace, kiroFolders);
  const agent = agents.find((candidate) => candidate.name === name || stemOf(candidate.file) === name);
  if (agent) return agent;
  const names = listed(
    agents.map((candidate) => candidate.name),
    8,
  );
  throw new AgentbriefError(
    `no Kiro agent is named "${name}"; ${names ? `choose from ${names}` : '.kiro/agents holds none'}`,
  );
}

/** A custom agent's prompt, and its `file://` resources, each whole. */
export function resourcesOf(launch: Launch, { file, fields }: CustomAgent, remarks: Remarks): Load[] {
  const { workspace, startFolder } = launch;
  const filesAt = (entry: string, scheme: string, base: string): Load[] => {
    if (!entry.startsWith(scheme)) return [];
    const pattern = entry.slice(scheme.length);
    const folder = pattern.startsWith('~/') ? resolveWithHome(launch, base, '~/') : base;
    return (folder === undefined ? [] : expandGlob(workspace, folder, pattern.replace(/^~\//, ''))).flatMap((path) => {
      const resource = workspace.read(path);
      return resource ? { path, file: resource, reason: 'resource', via: file.real, text: resource.utf8 } : [];
    });
  };
  const resources = stringsIn(fields.resources);
  for (const skill of resources.flatMap((entry) => filesAt(entry, 'skill://', startFolder))) {
    if (!remarks.onRequest.some((offered) => offered.file === skill.file))
      remarks.onRequest.push({ ...skill, reason: 'skill' });
  }
  const prompt = stringsIn(fields.prompt).flatMap((text): Load[] => {
    if (text.startsWith('file://')) return filesAt(text, 'file://', parentOf(file.real));
    return text.trim() === '' ? [] : [{ path: file.real, file, reason: 'settings', text }];
  });
  const files = resources.flatMap((entry) => filesAt(entry, 'file://', startFolder));
  return [...prompt, ...new Map(files.map((load) => [load.path, load])).values()];
}

function stemOf({ real }: SourceFile): string {
  return nameOf(real).replace(/\.[^.]+$/, '');
}
