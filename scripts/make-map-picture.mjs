// Makes docs/map.png: the page of a small generated monorepo. Run `npm run build` first.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.mjs';

const projectFile = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Each folder, what it deals in, and the size of its AGENTS.md. */
const FOLDERS = [
  ['', 'order', 7400],
  ['apps/admin', 'report', 3100],
  ['apps/mobile', 'screen', 5200],
  ['apps/web', 'page', 8900],
  ['apps/web/checkout', 'basket', 6100],
  ['apps/web/search', 'query', 2400],
  ['infra', 'stack', 4300],
  ['packages/design', 'component', 3600],
  ['packages/sdk', 'client', 1900],
  ['services', 'request', 9800],
  ['services/catalog', 'product', 4700],
  ['services/identity', 'session', 9100],
  ['services/payments', 'charge', 8200],
  ['services/payments/ledger', 'entry', 5600],
  ['services/payments/refunds', 'refund', 9900],
  ['services/shipping', 'parcel', 3300],
];
const STEPS = ['created', 'approved', 'retried', 'cancelled', 'exported', 'archived', 'merged', 'split', 'replayed'];
const DUTIES = [
  'write the event to the outbox in the same transaction',
  'keep its first idempotency key',
  'log its id and leave out its payload',
  'check the tenant before loading anything',
  'store amounts as whole minor units',
  'take the time from the injected clock',
  'answer with a typed error if it is locked',
  'update the audit trail before the cache',
  'raise its version by exactly one',
  'cover the path with a contract test',
  'read from the primary database',
  'release the lease on every exit',
  'send the webhook after the commit',
  'measure the step in the latency histogram',
  'check the feature flag once, at the start',
  'pass the trace id on to every call',
  'reject fields that the schema does not name',
  'keep the old field readable for one release',
];

function instructions(folder, noun, bytes) {
  const title = folder.split('/').at(-1) || 'storefront';
  let text = `# ${title[0].toUpperCase()}${title.slice(1)}\n\n`;
  if (title === 'refunds') text += '- Start from `src/refund-policy.ts`, which decides what may be paid back.\n';
  for (let i = 0; text.length < bytes; i++) {
    const step = STEPS[(i + Math.floor(i / DUTIES.length)) % STEPS.length];
    text += `- When the ${noun} is ${step}, ${DUTIES[i % DUTIES.length]}.\n`;
  }
  return text;
}

const files = {
  ...Object.fromEntries(
    FOLDERS.flatMap(([folder, noun, bytes]) => [
      [join(folder, 'AGENTS.md'), instructions(folder, noun, bytes)],
      [join(folder, 'src/index.ts'), ''],
    ]),
  ),
  'agentbrief.json': JSON.stringify({ agents: ['codex', 'claude', 'copilot', 'kiro'] }),
  '.claude/rules/commits.md': 'Start each commit subject with the name of the service.\n',
  'infra/CLAUDE.md': '@AGENTS.md\n',
};

const scratch = mkdtempSync(join(tmpdir(), 'agentbrief-picture-'));
const browser = await launchChromium();
try {
  const [repository, file] = [join(scratch, 'storefront'), join(scratch, 'map.html')];
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(repository, path)), { recursive: true });
    writeFileSync(join(repository, path), text);
  }
  execFileSync('git', ['init', '--quiet'], { cwd: repository });
  execFileSync(process.execPath, [projectFile('dist/cli.js'), 'map', '--html', file], { cwd: repository });
  const page = await browser.newPage({ viewport: { width: 1400, height: 775 } });
  await page.goto(pathToFileURL(file).href);
  await page.screenshot({ path: projectFile('docs/map.png') });
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}
