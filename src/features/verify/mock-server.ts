import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import type { ProtocolId } from '../../agents/wire.js';
import type { Fields } from '../../document/data.js';
import { parseJson } from '../../document/json.js';
import { anthropic } from './protocols/anthropic.js';
import { chat } from './protocols/chat.js';
import { google } from './protocols/google.js';
import type { Prompt, Protocol, Reply } from './protocols/protocol.js';
import { responses } from './protocols/responses.js';

const PROTOCOLS: Record<ProtocolId, Protocol> = { anthropic, chat, google, responses };

export interface ModelRequest extends Prompt {
  /** All the parts, joined. */
  text: string;
  body: Fields;
}

export interface MockServer {
  /** Without a path. */
  url: string;
  requests: ModelRequest[];
  close(): Promise<void>;
}

/** A model on loopback that records what it is sent. */
export async function startMockServer(id: ProtocolId, answer: (request: ModelRequest) => Reply): Promise<MockServer> {
  const protocol = PROTOCOLS[id];
  const requests: ModelRequest[] = [];

  const serve = async (incoming: IncomingMessage, response: ServerResponse): Promise<void> => {
    const [path = ''] = (incoming.url ?? '').split('?');
    const body = parseJson(await readText(incoming)).value;
    if (!body || !protocol.serves(path)) return void response.writeHead(404).end();
    const prompt = protocol.parse(body);
    const request = { ...prompt, text: prompt.parts.map(({ text }) => text).join('\n'), body };
    requests.push(request);
    const reply = protocol.encode(answer(request), { id: String(requests.length), path, body });
    response.writeHead(200, { 'content-type': reply.contentType }).end(reply.body);
  };

  // An agent that is stopped in mid-request breaks the stream.
  const server = createServer((incoming, response) => serve(incoming, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
