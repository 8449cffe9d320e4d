import { compileFunction } from 'node:vm';
import { HOOK_SCRIPT } from '../../agents/hook-format.js';
import { STORE_FILE } from '../../runtime/hook/store.js';
import { oncePer } from '../../text/collections.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';

/** Every release's script has these, also after a formatter: a bundle's start, its store, its answer and its entry point. */
const PARTS = [
  /^(?:\s|\/\/.*\n|\/\*[^*]*\*\/)*(?:["']use strict["'];?\s*)?(?:var|const|let) /,
  new RegExp(STORE_FILE),
  /Refused by an agentbrief guard/,
  /require\.main\s*===\s*module/,
];

/** Why the hook's script cannot work. It is compiled, and never run. */
export function scriptFaultOf(workspace: Workspace): string | undefined {
  const file = workspace.read(workspace.absolute(HOOK_SCRIPT));
  const fault = file ? faultIn(file) : 'is missing';
  return fault && `${HOOK_SCRIPT} ${fault}`;
}

const faultIn = oncePer(({ utf8 }: SourceFile): string | undefined => {
  const code = utf8.replace(/^\ufeff?(?:#!.*)?/, '').replaceAll('\r', '');
  if (code.trim() === '') return 'is empty';
  try {
    compileFunction(code);
  } catch {
    return 'is damaged';
  }
  return PARTS.every((part) => part.test(code)) ? undefined : 'is not the script that agentbrief wrote';
});
