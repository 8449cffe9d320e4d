export type { AgentId } from './agents/ids.js';
export type { AgentContext, ContextResult, Entry, Skipped } from './features/context/result.js';
export { type CheckOptions, type ContextOptions, check, context, type PromptOptions, promptFor } from './library.js';
export type { CheckResult, Finding, Fix, Severity, TextEdit } from './rules/finding.js';
export { AgentbriefError } from './text/errors.js';
