import { oncePer } from '../text/collections.js';
import type { SourceFile } from '../workspace/source.js';
import type { AgentId } from './ids.js';

const ONLY = /^[ \t]*(?:<!--|#)[ \t]*agentbrief-only\b[ \t:]*((?:(?!-->|:| -- )[^\r\n])*)/m;

const audienceOf = oncePer((file: SourceFile): string[] | undefined => {
  const { text } = file.decoded;
  const names = text.includes('agentbrief-only') ? ONLY.exec(text)?.[1] : undefined;
  return names?.toLowerCase().split(/[\s,]+/);
});

/** An "agentbrief-only" comment limits a file to the agents that it names, or to those that get it now. */
export function isMeantFor(file: SourceFile, agent: AgentId): boolean {
  return audienceOf(file)?.some((name) => `${agent}-`.startsWith(`${name}-`)) ?? true;
}

export function isLimited(file: SourceFile): boolean {
  return audienceOf(file) !== undefined;
}
