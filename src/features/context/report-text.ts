import { AGENTS } from '../../agents/registry.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import type { AgentContext, Entry } from './result.js';

/** What each model gets, in its order, each piece under the name of its source. */
export function contextText(agents: readonly AgentContext[], isCompacted: boolean, paint: Paint): string {
  const piece = (when: string, { path, reason, via, continued, truncated, text = '' }: Entry): string[] => {
    const notes = [when, via ? `${reason} from ${via}` : reason, ...(continued ? ['continued'] : [])];
    const cut = truncated ? [paint.red(`── cut here, in line ${truncated.line}`)] : [];
    return [paint.cyan(printableLine(`── ${path} (${notes.join(', ')})`)), text.replace(/^\ufeff|\r?\n$/g, ''), ...cut];
  };
  return agents
    .map(({ agent, version, basis, start, onTouch, afterCompact, onRequest }) => {
      const list = onRequest
        .map(({ listing }) => listing?.text ?? '')
        .join('')
        .trimEnd();
      const pieces = isCompacted
        ? afterCompact.flatMap((entry) => piece('after compaction', entry))
        : [
            ...start.flatMap((entry) => piece('at start', entry)),
            ...(list ? [paint.cyan('── list of skills and subagents (at start)'), list] : []),
            ...onTouch.flatMap((entry) => piece('after the read', entry)),
          ];
      const heading = `══ ${AGENTS[agent].name} ${version} (${basis === 'observed' ? basis : 'documented, not observed'})`;
      return [paint.bold(heading), ...(pieces.length > 0 ? pieces : ['No instructions arrive.'])].join('\n');
    })
    .join('\n\n');
}
