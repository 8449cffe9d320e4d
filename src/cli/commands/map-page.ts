import { closeSync, lstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { replaceFile } from '../../edit/writer/durable.js';
import { checkProject } from '../../features/check/verdict.js';
import { costMapOf } from '../../features/map/costs.js';
import { mapHtml, PAGE_OPENING } from '../../features/map/html.js';
import { pageDataOf } from '../../features/map/page.js';
import type { MapSurvey } from '../../features/map/survey.js';
import { openProject } from '../../rules/project.js';
import { AgentbriefError, causeOf } from '../../text/errors.js';
import { withLineEnd } from '../../text/lines.js';
import { printableLine } from '../../text/printable.js';
import { counted, formatNumber } from '../../text/words.js';
import type { Invocation } from '../invocation.js';

export function writePage(invocation: Invocation, survey: MapSurvey, typed: string, mayReplace: boolean): void {
  const path = invocation.pathOf(typed);
  const name = printableLine(typed);
  const attempt = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      throw new AgentbriefError(`cannot write ${name}: ${causeOf(error)}; name another file`);
    }
  };
  if (attempt(() => holdsOtherWork(path)) && !mayReplace) {
    throw new AgentbriefError(
      `${name} exists and is not an earlier map; name another file, or replace it with --force`,
    );
  }
  const result = checkProject(openProject(survey.workspace, invocation.agents));
  const data = pageDataOf(survey, costMapOf(survey), result);
  const html = mapHtml(data, { script: asset('page.js'), styles: asset('page.css') });
  attempt(() => replaceFile(path, html));

  const bytes = Buffer.byteLength(html);
  const holds = `${counted(data.folders.length, 'folder')}, ${counted(result.findings.length, 'finding')}`;
  if (invocation.format === 'json') invocation.printJson({ file: survey.workspace.relative(path), bytes });
  else invocation.print(`Wrote ${name} (${holds}, ${formatNumber(Math.ceil(bytes / 1024))} KB). Open it in a browser.`);
}

/** The build puts the page's script and styles beside the code. */
function asset(name: string): string {
  return readFileSync(new URL(name, import.meta.url), 'utf8');
}

function holdsOtherWork(path: string): boolean {
  if (!lstatSync(path, { throwIfNoEntry: false })) return false;
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return true;
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  return stats.size > 0 && !withLineEnd(openingOf(path), '\n').startsWith(PAGE_OPENING);
}

function openingOf(path: string): string {
  const opening = Buffer.alloc(2 * PAGE_OPENING.length);
  const file = openSync(path, 'r');
  try {
    return opening.toString('utf8', 0, readSync(file, opening));
  } finally {
    closeSync(file);
  }
}
