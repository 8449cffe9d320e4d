export type { AgentId } from './agents/ids.js';
export type { CheckResult, Finding, Severity } from './check/finding.js';
export { AgentbriefError } from './text/errors.js';
