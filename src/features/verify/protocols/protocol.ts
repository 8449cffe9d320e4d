import type { ToolCall } from '../../../agents/wire.js';
import { type Fields, fieldAt, isFields } from '../../../document/data.js';

/** One piece of what a model is sent. The role of a tool's result is "tool" in every protocol. */
export interface Part {
  role: string;
  text: string;
}

export interface Prompt {
  /** In the order sent, the system prompt first. */
  parts: Part[];
  /** The names of the tools on offer. */
  tools: string[];
}

export type Reply = ({ text: string } | ToolCall) & { inputTokens?: number };

export interface HttpReply {
  contentType: string;
  body: string;
}

/** A model vendor's API, as far as a mock needs it. */
export interface Protocol {
  serves(path: string): boolean;
  parse(body: Fields): Prompt;
  /** `id` is unique to the request. */
  encode(reply: Reply, request: { id: string; path: string; body: Fields }): HttpReply;
}

export function objectsIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : [];
}

/** The texts of a content field, which is a string or a list of blocks. */
export function textsIn(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return objectsIn(content).flatMap(({ text }) => (typeof text === 'string' ? [text] : []));
}

export function partsOf(role: unknown, content: unknown): Part[] {
  const texts = textsIn(content);
  return role === 'tool' ? [{ role, text: texts.join('\n') }] : texts.map((text) => ({ role: String(role), text }));
}

export function namesIn(tools: unknown, ...keys: string[]): string[] {
  return objectsIn(tools).map((tool) => String(fieldAt(tool, ...keys) ?? tool.type));
}

export function asJson(value: object): HttpReply {
  return { contentType: 'application/json', body: JSON.stringify(value) };
}

/** Server-sent events, each named by its `type` if it has one. */
export function asEvents(events: readonly Fields[], ending = ''): HttpReply {
  const spell = (event: Fields): string =>
    `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  return { contentType: 'text/event-stream', body: events.map(spell).join('') + ending };
}
