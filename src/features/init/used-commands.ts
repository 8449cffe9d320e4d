// The commands that a repository's own guide gives and its CI runs.

import { fieldAt, isFields, stringsIn } from '../../document/data.js';
import { Document } from '../../document/document.js';
import { plainTextOf, spanOf, visit } from '../../document/markdown.js';
import { surroundingsOf } from '../../document/outline.js';
import { parseYaml } from '../../document/yaml.js';
import { tasksNamedBy } from '../../references/commands/definitions.js';
import { entriesAt, stringAt, textAt } from '../../references/commands/manifest-files.js';
import { managersFor, managerUseOf } from '../../references/commands/package-managers.js';
import { isShellBlock, parseShellAsWritten } from '../../references/commands/shell.js';
import { findSecrets } from '../../text/secrets.js';
import { nameOf, resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { jobNamedBy, purposeOf } from './jobs.js';
import type { Job } from './toolchain.js';

export interface UsedCommand {
  job: Job | undefined;
  line: string;
  folder: string;
  source: 'guide' | 'ci';
  rank: number;
}

interface Snippet {
  text: string;
  folder: string;
  /** The words before it in a guide. */
  label?: string;
}

const MAX_LINE_LENGTH = 140;
const GUIDE = /^(?:contributing|development|developing|hacking)\.(?:md|rst|markdown)$/i;
const ABOUT_DEVELOPMENT = /\b(?:develop(?:ment|ing)|contribut\w+|hacking|from source|running tests)\b/i;
const SIDE_TOPIC = /releas|publish|deploy|troubleshoot|bench|nightly|\bdocs?\b|documentation|codeql|docker/i;
/** They serve a machine that starts afresh and keeps a log, or take their value from the pipeline. */
const FOR_CI_ONLY =
  /^(?:--no-daemon|--offline|--no-sync|--show-diff-on-failure|--verbose|-v|--ci|-B|--batch-mode|--no-(?:restore|build)|[\w-]+=.*\$.*)$/;

/** The contributing and development guides, from the root. */
export function guidesOf({ index }: Workspace): string[] {
  return ['', '.github', 'docs'].flatMap((folder) =>
    index.entriesOf(folder).filter((path) => GUIDE.test(nameOf(path))),
  );
}

export function usedCommandsOf(workspace: Workspace): UsedCommand[] {
  const readme = [...workspace.index.childrenOf('')].find((name) => /^readme\.md$/i.test(name));
  const guided = [
    ...guidesOf(workspace).flatMap((path) => snippetsOfGuide(textAt(workspace, path) ?? '', /^/)),
    ...(readme ? snippetsOfGuide(textAt(workspace, readme) ?? '', ABOUT_DEVELOPMENT) : []),
  ];
  return [
    ...guided.flatMap((snippet) => commandsIn(workspace, snippet, 'guide')),
    ...snippetsOfCi(workspace).flatMap((snippet) => commandsIn(workspace, snippet, 'ci')),
  ];
}

function snippetsOfGuide(text: string, wanted: RegExp): Snippet[] {
  const document = new Document(text);
  const snippets: Snippet[] = [];
  let label = '';
  visit(document.tree, (node, parent) => {
    if (node.type === 'paragraph' || node.type === 'heading') label = plainTextOf(node);
    const isCode = node.type === 'inlineCode' || (node.type === 'code' && (!node.lang || isShellBlock(node)));
    if (!isCode || !('value' in node)) return true;
    const { headings } = surroundingsOf(document, node.type === 'code' ? node : (parent ?? node));
    const before = text.slice(Math.max(0, spanOf(node).start - 30), spanOf(node).start);
    const isWarnedOf = node.type === 'inlineCode' && /\b(?:not|never|don['’]t|instead of)\b[^.]*$/i.test(before);
    if (wanted.test(headings.join('\n')) && !headings.some((heading) => SIDE_TOPIC.test(heading)) && !isWarnedOf) {
      snippets.push({ text: node.value, folder: '', label });
    }
    return true;
  });
  return snippets;
}

function snippetsOfCi(workspace: Workspace): Snippet[] {
  const read = (path: string): unknown => parseYaml(textAt(workspace, path) ?? '').value;
  const workflows = workspace.index
    .entriesOf('.github/workflows')
    .filter((path) => /\.ya?ml$/.test(path) && !SIDE_TOPIC.test(nameOf(path)));
  const onGitHub = workflows.map(read).flatMap((workflow) => {
    if (!/pull_request|push|merge_group|workflow_call/.test(JSON.stringify(fieldAt(workflow, 'on') ?? ''))) return [];
    const jobs = entriesAt(workflow, 'jobs').filter(([name]) => !SIDE_TOPIC.test(name));
    return jobs.flatMap(([, job]) =>
      [fieldAt(job, 'steps') ?? []].flat().map((step) => ({
        text: stringAt(step, 'run') ?? '',
        folder:
          stringAt(step, 'working-directory') ??
          [job, workflow].map((part) => stringAt(part, 'defaults', 'run', 'working-directory')).find(Boolean) ??
          '',
      })),
    );
  });
  const onGitLab = entriesAt(read('.gitlab-ci.yml'))
    .filter(([name, job]) => isFields(job) && !SIDE_TOPIC.test(name))
    .map(([, job]) => ({
      text: ['before_script', 'script'].flatMap((key) => stringsIn(fieldAt(job, key))).join('\n'),
      folder: '',
    }));
  return [...onGitHub, ...onGitLab].map(({ text, folder }) => ({
    text: text.replace(/\$\{\{.*?\}\}/g, '$VALUE'),
    folder,
  }));
}

function commandsIn(
  workspace: Workspace,
  { text, folder: start, label }: Snippet,
  source: UsedCommand['source'],
): UsedCommand[] {
  const { index } = workspace;
  const calls = parseShellAsWritten(text);
  return calls.flatMap((call) => {
    // A guide's first `cd` enters the fresh clone.
    const moves = /git clone/.test(text) ? call.moves.slice(1) : call.moves;
    const folder = [start || '.', ...moves].reduce(resolvePath, '');
    const words = call.words.map((word) => text.slice(word.start, word.end));
    const line = words.filter((word) => source === 'guide' || !FOR_CI_ONLY.test(word)).join(' ');
    const purpose = purposeOf(line);
    const isPlain = line.length <= MAX_LINE_LENGTH && !/[$`<>\p{Cc}]/u.test(line) && findSecrets(line).length === 0;
    if (!purpose || !isPlain || !index.hasFolder(folder)) return [];
    // A guide may itself be out of date.
    const isMissing =
      call.program.includes('/') &&
      !index.has(resolvePath(folder, call.program)) &&
      !/^(?:\.\/)?(?:vendor|node_modules)\//.test(call.program);
    const isUndefined = tasksNamedBy(workspace, call).some(
      (task) => typeof task.lookUp(workspace, resolvePath(folder, task.directory ?? '.')) === 'object',
    );
    // CI also tries other package managers than the project's own.
    const managers = managersFor(workspace, folder, call.program).map(({ program }) => program);
    if (
      isMissing ||
      isUndefined ||
      (managerUseOf(call.program, call.args) && managers.length > 0 && !managers.includes(call.program))
    )
      return [];
    const named =
      purpose.job === undefined && label !== undefined && calls.length === 1 ? jobNamedBy(label) : undefined;
    return { job: named ?? purpose.job, rank: named ? 0 : purpose.rank, line, folder, source };
  });
}
