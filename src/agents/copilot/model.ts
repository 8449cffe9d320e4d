import { own } from '../common/own-files.js';
import type { AgentModel, Session } from '../model.js';
import { CopilotSession } from './session.js';

export const copilot: AgentModel = {
  id: 'copilot',
  name: 'Copilot CLI',
  basis: 'observed',
  version: '1.0.102',
  reads:
    '.github/copilot-instructions.md, .github/instructions/**/*.instructions.md, AGENTS.md, CLAUDE.md, GEMINI.md and .claude/rules',
  ownFiles: [
    own('instructions', /\.github\/copilot[-_]instructions?\.md|^(?:\.copilot\/|\.vscode\/)?copilot-instructions\.md/i),
    own('rule', /\.github\/(?:instructions\/(?!README\.md).+|[^/]+\.instructions)\.md/i),
    own('skill', /\.github\/skills\/.+\/SKILL\.md/),
    own('settings', /\.github\/hooks\/[^/]+\.json/),
  ],
  launch: (launch, remarks): Session => new CopilotSession(launch, remarks),
};
