// The list of skills and subagents. Each agent escapes and wraps it in its own way, so only letters and digits count.
import type { Trace } from '../../agents/model.js';
import { stringsIn } from '../../document/data.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { parseLooseYaml } from '../../document/loose-yaml.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Candidate, Outcome } from './compare.js';
import type { ModelRequest } from './mock-server.js';

/** A shorter description could stand in anyone's text. */
const TELLING = 20;
const OPENING = 200;

/** Some agents list their subagents in the description of a tool. */
export function wholeTextOf({ text, body }: ModelRequest): string {
  return `${text}\n${JSON.stringify(body.tools ?? []).replace(/\\[nrt]/g, ' ')}`;
}

function lettersOf(text: string): string {
  return text.replace(/&(?:amp;)*(?:\w{2,4}|#\w{2,4});|[^\p{L}\p{N}]/gu, '');
}

function descriptionOf(file: SourceFile): string {
  const { description } = parseLooseYaml(frontMatterOf(file.decoded.text)?.source ?? '');
  return lettersOf(stringsIn(description).join(' ')).slice(0, OPENING);
}

/** `others` are the skills and subagents of the copy, whether or not they are predicted to be listed. */
export function compareListings(request: ModelRequest, predicted: Trace, others: readonly Candidate[]): Outcome[] {
  const sent = lettersOf(wholeTextOf(request));
  const outcomes = predicted.onRequest.flatMap(({ path, listing }): Outcome[] => {
    if (!listing) return [];
    const agrees = [listing.name, listing.description].every((part) => sent.includes(lettersOf(part)));
    const status = agrees ? 'arrived' : 'missing';
    return [{ path, status, agrees, times: Number(agrees), predictedTimes: 1, isListed: true }];
  });
  const expected = lettersOf(
    [...predicted.start.map(({ text }) => text), ...predicted.onRequest.map(({ listing }) => listing?.text)].join(),
  );
  const unexpected = others.filter(({ file }) => {
    const description = descriptionOf(file);
    return description.length >= TELLING && sent.includes(description) && !expected.includes(description);
  });
  const surplus = { status: 'unexpected', agrees: false, times: 1, predictedTimes: 0, isListed: true } as const;
  return [
    ...outcomes.filter(({ path }) => !unexpected.some((other) => other.path === path)),
    ...unexpected.map(({ path }) => ({ path, ...surplus })),
  ];
}
