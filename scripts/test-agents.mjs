// Installs the real agents outside the dependencies, then runs the tests in test/real-agents against them.
//
//   npm run test:agents -- [--latest] [VITEST ARGUMENT]...
//
// AGENTBRIEF_AGENTS names the folder to install into; the default is in the user's cache.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

const RELEASES = JSON.parse(readFileSync('test/real-agents/releases.json', 'utf8'));
const wantsLatest = process.argv.includes('--latest');
const vitestArgs = process.argv.slice(2).filter((arg) => arg !== '--latest');
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'agentbrief');
const folder = resolve(process.env.AGENTBRIEF_AGENTS || join(cache, wantsLatest ? 'latest-agents' : 'agents'));

function installedRelease(name) {
  const manifest = join(folder, 'node_modules', name, 'package.json');
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')).version : undefined;
}

function install() {
  const wanted = Object.entries(RELEASES).map(([name, release]) => [name, wantsLatest ? 'latest' : release]);
  if (wanted.every(([name, release]) => installedRelease(name) === release)) return;
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, 'package.json'))) writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  const args = ['install', '--prefix', '.', '--save-exact', '--no-audit', '--no-fund'];
  const options = { cwd: folder, stdio: 'inherit', shell: process.platform === 'win32' };
  if (spawnSync('npm', [...args, ...wanted.map((pair) => pair.join('@'))], options).status !== 0) {
    console.error(`could not install the agents into ${folder}`);
    process.exit(2);
  }
}

/** pi needs Node 22, so on an older one the agents get their own, from conda-forge. */
function installNode() {
  const prefix = join(folder, 'node22');
  if (Number.parseInt(process.versions.node, 10) >= 22 || existsSync(join(prefix, 'bin/node'))) return;
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', 'nodejs=22'];
  if (spawnSync('micromamba', args, { stdio: 'inherit' }).status !== 0) {
    console.error('pi needs Node 22: run this with it, or install micromamba');
    process.exit(2);
  }
}

/** The words that put a command into a network with nothing but loopback; none where the system has no such thing. */
function seal() {
  const loopbackUp = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sealed'];
  const ways = [['--net'], ['--net', '--map-root-user']].map((flags) => ['unshare', ...flags, ...loopbackUp]);
  return ways.find(([file, ...args]) => spawnSync(file, [...args, 'true']).status === 0) ?? [];
}

install();
installNode();
for (const name of Object.keys(RELEASES)) console.error(`${name} ${installedRelease(name)}`);
const sealed = seal();
console.error(sealed.length > 0 ? 'network: loopback only' : 'network: not sealed; this system allows no namespace');

const vitest = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--project', 'agents', ...vitestArgs];
const [file, ...args] = [...sealed, ...vitest];
const env = { ...process.env, AGENTBRIEF_AGENTS: folder };
process.exitCode = spawnSync(file, args, { env, stdio: 'inherit' }).status ?? 1;
