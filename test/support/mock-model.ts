import { onTestFinished } from 'vitest';
import type { ProtocolId } from '../../src/agents/wire.js';
import { startMockServer } from '../../src/features/verify/mock-server.js';
import type { Reply } from '../../src/features/verify/protocols/protocol.js';

/** A model on loopback, until the test ends. It gives these replies in order, and then says "Done." */
export async function mockModel(protocol: ProtocolId, replies: Reply[] = []) {
  const waiting = [...replies];
  const server = await startMockServer(protocol, () => waiting.shift() ?? { text: 'Done.' });
  onTestFinished(() => server.close());
  return server;
}
