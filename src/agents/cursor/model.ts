import { own } from '../common/own-files.js';
import type { AgentModel, Session } from '../model.js';
import { CursorSession } from './session.js';

export const cursor: AgentModel = {
  id: 'cursor',
  name: 'Cursor',
  basis: 'documented',
  version: '3.26',
  caveat: 'user and team rules are kept in the Cursor account, where agentbrief cannot see them',
  reads: 'AGENTS.md, CLAUDE.md, .cursor/rules/**/*.mdc and a .cursorrules in the root',
  ownFiles: [
    own('instructions', /\.cursorrules/),
    own('rule', /\.cursor\/(?:rules\/(?!README\.md).+\.mdc?|[^/]+\.mdc)/i),
    own('skill', /\.cursor\/skills\/.+\/SKILL\.md/),
    own('settings', /\.cursor\/(?:hooks|cli)\.json/),
  ],
  launch: (launch, remarks): Session => new CursorSession(launch, remarks),
};
