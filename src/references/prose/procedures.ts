// Finds the multi-step procedures of a document: steps for one occasional task, which a skill could hold.
import type { Heading, RootContent } from 'mdast';
import type { Document } from '../../document/document.js';
import { plainTextOf, spanOf } from '../../document/markdown.js';
import { flatten, sectionsOf } from '../../document/outline.js';
import { oncePer } from '../../text/collections.js';
import type { Span } from '../../text/lines.js';

/** The span runs from the heading or lead-in that names the task to the end of the last step. */
export interface Procedure extends Span {
  /** The words of that heading or lead-in. */
  title: string;
  steps: number;
  /** Set when the procedure is all that its section is about. */
  heading?: Heading | undefined;
}

const MIN_STEPS = 4;
const MAY_HAVE_STEPS = /^ {0,3}1[.)] |^\W{0,12}(?:step ?1|first)\b|^[-*] \[ \]/im;
const IN_SEQUENCE = /^(?:step ?\d+|first|then|next|after that|finally)\b/i;
const STEP_HEADING = /^\W*step ?\d/i;
const TASK =
  /\b(?:how to|releas(?:e|es|ing)|deploy\w*|publish\w*|migrat\w+|upgrad\w+|roll(?:ing)? ?back|rotat\w+|restor\w+|recover\w*|incidents?|hotfix\w*|backport\w*|onboard\w*|runbook|playbook|procedure|(?:add|creat|regenerat|updat|bump|register)(?:e|ing)? (?:an?|new|the)|adding|creating|updating|regenerating|renewing|cutting|resetting|provisioning|setting up|backing up|steps (?:to|for))\b|^to \w+ |发布|部署|新增|添加|手順|リリース|デプロイ/i;
// Steps for every task have to be in front of the agent, and these lists are no steps at all.
const NOT_OCCASIONAL =
  /\b(?:every|each|always|any|all|before|after|sessions?|commit\w*|pull requests?|prs?|rules|principles|guidelines|priorit\w+|practices|tips|pitfalls|mistakes|notes|works|architecture|overview|features?)\b/i;
const ACTION =
  /^(?:(?:then|first|next|finally|now|optionally),? )?(?:add|announce|apply|approve|ask|back|build|bump|call|change|check|checkout|choose|clone|close|commit|configure|confirm|copy|create|cut|declare|define|delete|deploy|disable|document|download|draft|drain|edit|enable|ensure|expose|export|extend|fetch|fill|find|fix|follow|generate|go|identify|implement|import|include|install|log|make|merge|migrate|modify|monitor|move|notify|open|pick|post|prepare|promote|publish|pull|push|put|read|rebase|rebuild|record|regenerate|register|release|remove|rename|replace|restart|restore|review|revoke|roll|rotate|run|save|select|send|set|sign|smoke|start|stop|submit|switch|tag|take|test|trigger|update|upload|use|validate|verify|wait|watch|wire|write)\b|^[^\n]{0,40}(?:运行|执行|创建|添加|更新|修改|実行|作成|追加)/i;

export const proceduresOf: (document: Document) => readonly Procedure[] = oncePer((document) => {
  if (!MAY_HAVE_STEPS.test(document.text)) return [];
  return [...stepLists(document.tree.children), ...stepSections(document)].sort((a, b) => a.start - b.start);
});

function* stepLists(nodes: readonly RootContent[]): Iterable<Procedure> {
  let headingAt = -1;
  for (const [i, node] of nodes.entries()) {
    if (node.type === 'heading') headingAt = i;
    const { steps, last } = numberedSteps(nodes, i) ?? { steps: wordedStepsIn(node), last: node };
    if (steps < MIN_STEPS) continue;
    const [above, before] = [nodes[headingAt], nodes[i - 1]];
    const heading = above?.type === 'heading' && i - headingAt <= 3 ? above : undefined;
    const titles = [heading, before?.type === 'paragraph' ? before : undefined].flatMap((title) => title ?? []);
    const named = titles.find((title) => TASK.test(plainTextOf(title)));
    if (!named || [named, heading ?? named].some((title) => NOT_OCCASIONAL.test(plainTextOf(title)))) continue;
    const title = plainTextOf(named).replace(/[:：]$/, '');
    const span = { start: spanOf(named).start, end: spanOf(last).end };
    yield { title, steps, ...span, heading: named === heading ? heading : undefined };
  }
}

/** A code block that is not indented ends a list, and the numbers then go on in a new one. */
function numberedSteps(nodes: readonly RootContent[], first: number): { steps: number; last: RootContent } | undefined {
  let steps: RootContent[] = [];
  let last = nodes[first] as RootContent;
  if (last.type !== 'list' || !last.ordered || (last.start ?? 1) > 1) return undefined;
  for (let i = first; i < nodes.length; i++) {
    const node = nodes[i] as RootContent;
    const goesOn = node.type === 'list' && node.ordered && (i === first || node.start === steps.length + 1);
    if (goesOn) steps = steps.concat(node.children);
    else if (node.type !== 'code') break;
    last = node;
  }
  return steps.filter(isAction).length < steps.length * 0.6 ? undefined : { steps: steps.length, last };
}

/** A checklist, or bullets or lines that give their own order, as in "Step 2: …" or "Then …". */
function wordedStepsIn(node: RootContent): number {
  if (node.type === 'list' && node.children.every((item) => item.checked === false && isAction(item))) {
    return node.children.length;
  }
  const items = node.type === 'list' && !node.ordered ? node.children.map((item) => plainTextOf(item)) : [];
  const steps = node.type === 'paragraph' ? plainTextOf(node).split(/\s(?=step ?\d+[:.])/i) : items;
  return steps.filter((step) => IN_SEQUENCE.test(step)).length < steps.length * 0.6 ? 0 : steps.length;
}

function isAction(step: RootContent): boolean {
  const opening = 'children' in step ? step.children[0] : undefined;
  const isCommand = opening?.type === 'paragraph' && opening.children[0]?.type === 'inlineCode';
  const words = plainTextOf(opening ?? step);
  return ACTION.test(words) || (isCommand && /^\S+ \w/.test(words));
}

function* stepSections(document: Document): Iterable<Procedure> {
  for (const section of sectionsOf(document)) {
    const { heading, title, children } = section;
    if (!heading || !TASK.test(title) || NOT_OCCASIONAL.test(title)) continue;
    const steps = children.filter((step) => step.heading?.depth === heading.depth + 1 && STEP_HEADING.test(step.title));
    const last = flatten(section).at(-1) ?? section;
    const { end } = spanOf(last.blocks.at(-1) ?? last.heading ?? heading);
    if (steps.length >= MIN_STEPS) yield { title, steps: steps.length, start: spanOf(heading).start, end, heading };
  }
}
