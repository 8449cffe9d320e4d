import { readFileSync } from 'node:fs';
import type { Scripts } from '../features/bridge/delivery/plan.js';

/** They lie beside the CLI's bundle. */
export function hookScripts(): Scripts {
  const textOf = (name: string): string => readFileSync(new URL(name, import.meta.url), 'utf8');
  return { hook: textOf('hook.cjs'), rules: textOf('hook-rules.cjs') };
}
