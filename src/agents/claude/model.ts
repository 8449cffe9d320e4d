import { misspelt, own } from '../common/own-files.js';
import type { AgentModel, Launch, Remarks, Session } from '../model.js';
import { ClaudeSession } from './session.js';

const OFF_SWITCH = 'CLAUDE_CODE_DISABLE_CLAUDE_MDS';

export const claude: AgentModel = {
  id: 'claude',
  name: 'Claude Code',
  basis: 'observed',
  version: '2.1.358',
  reads:
    'CLAUDE.md, CLAUDE.local.md, .claude/CLAUDE.md, .claude/rules/**/*.md, AGENTS.md and .claude/skills/NAME/SKILL.md',
  ownFiles: [
    own('instructions', /CLAUDE(?:\.local)?\.md|\.claude\/(?:CLAUDE(?:\.local)?|AGENTS)\.md/),
    misspelt(/(?:\.claude\/)?claude(?:\.local)?\.md/i),
    own('rule', /\.claude\/rules\/.+\.(?:mdc?|MD|markdown)/),
    own('skill', /\.claude\/skills\/(?:.+\/SKILL\.md|[^/]+\/[Ss]kill\.md|(?!README)[^/]+\.md)/),
    own('settings', /\.claude\/settings(?:\.local)?\.json/),
  ],
  launch: launchClaude,
};

function launchClaude(launch: Launch, remarks: Remarks): Session {
  const session = new ClaudeSession(launch, remarks);
  if (!session.settings.switchOf(OFF_SWITCH)) return session;
  const refuse = (loads: Session['start']): [] => {
    const message = `${OFF_SWITCH} is set`;
    for (const { path } of loads) remarks.skipped.push({ path, reason: 'excluded', message, help: 'unset it' });
    return [];
  };
  return { start: refuse(session.start), read: (path) => refuse(session.read(path)), compact: () => [] };
}
