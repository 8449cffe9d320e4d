export type { AgentId } from './agents/ids.js';
export type { CheckResult, Finding, Severity } from './check/finding.js';
export { type CheckOptions, type ContextOptions, check, context, type PromptOptions, promptFor } from './library.js';
export type { AgentContext, ContextResult, Entry, Skipped } from './overview/context/result.js';
export { AgentbriefError } from './text/errors.js';
