// The hook's files lie beside the CLI's bundle.
import { readFileSync } from 'node:fs';
import type { Scripts } from '../features/bridge/delivery/plan.js';

export function hookScript(name = 'hook.cjs'): string {
  return readFileSync(new URL(name, import.meta.url), 'utf8');
}

export function hookScripts(): Scripts {
  return { hook: hookScript(), rules: hookScript('hook-rules.cjs') };
}
