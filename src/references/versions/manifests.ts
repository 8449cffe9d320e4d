// What manifests and version files declare. Each reader takes a text, so that it can read an earlier commit's too.
import { fieldAt, stringsIn } from '../../document/data.js';
import { parseToml } from '../../document/toml.js';
import { parseYaml } from '../../document/yaml.js';
import { nameOf } from '../../workspace/paths.js';
import { entriesAt, parseJsonc, stringAt } from '../commands/manifest-files.js';
import { type Range, rangesOf } from './ranges.js';

export interface Declaration {
  /** As `keyOf` gives it. */
  tool: string;
  /** A `pin` picks the version of a tool to work with, and a `requirement` refuses some. */
  kind: 'pin' | 'requirement' | 'dependency';
  constraint: string;
  /** None when the constraint names no version, as with "latest". */
  ranges: Range[];
  path: string;
}

type Entry = [kind: Declaration['kind'], name: string, constraint: unknown, bare?: '^' | '>='];
type Reader = (text: string) => Entry[];

const ALIASES: Record<string, string> = {
  nodejs: 'node',
  golang: 'go',
  jdk: 'java',
  openjdk: 'java',
  msrv: 'rust',
  net: 'dotnet',
  netcore: 'dotnet',
  netsdk: 'dotnetsdk',
  tailwind: 'tailwindcss',
  angularcore: 'angular',
  laravelframework: 'laravel',
  symfonyframeworkbundle: 'symfony',
  nestjscore: 'nest',
  sveltejskit: 'sveltekit',
  tauriappsapi: 'tauri',
  rubyonrails: 'rails',
};

/** The same for a tool's name in a text and in a manifest: "Next.js" and "next", "Tailwind CSS" and "tailwindcss". */
export function keyOf(name: string): string {
  const key = name.toLowerCase().replace(/(?<=.)\.js$|(?<=^(?:next|nest|vue|nuxt|react))js$|[^a-z\d]/g, '');
  return Object.hasOwn(ALIASES, key) ? (ALIASES[key] ?? key) : key;
}

const each = (kind: Entry[0], entries: [string, unknown][], bare?: Entry[3]): Entry[] =>
  entries.map(([name, value]) => [kind, name, fieldAt(value, 'version') ?? value, bare]);

/** For the formats that are programs or have no parser here. A pattern's last group is the constraint. */
const found = (text: string, kind: Entry[0], name: string | undefined, pattern: RegExp, bare?: Entry[3]): Entry[] =>
  [...text.matchAll(pattern)].map((match) => [kind, name ?? match[1] ?? '', match.at(-1) ?? '', bare]);

const pinOf =
  (name: string): Reader =>
  (text): Entry[] => [['pin', name, /^(?:[a-z]+-|v)?(\d[\d.]*)/m.exec(text)?.[1]]];

const requirementsIn = (lines: unknown): Entry[] =>
  stringsIn(lines).flatMap((line) => found(line, 'dependency', undefined, /^([\w.-]+)(?:\[.*?\])?\s*([^;#]*)/g));

const packageJson: Reader = (text) => {
  const fields = parseJsonc(text).value;
  const [manager = '', version] = stringAt(fields, 'packageManager')?.split(/[@+]/) ?? [];
  const tables = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
  return [
    ['pin', manager, version],
    ...each('pin', entriesAt(fields, 'volta')),
    ...each('requirement', entriesAt(fields, 'engines')),
    ...each('dependency', [
      ...tables.flatMap((table) => entriesAt(fields, table)),
      ...entriesAt(fields, 'workspaces', 'catalog'),
    ]),
  ];
};

const pnpmWorkspace: Reader = (text) => {
  const fields = parseYaml(text).value;
  const catalogs = [fieldAt(fields, 'catalog'), ...entriesAt(fields, 'catalogs').map(([, catalog]) => catalog)];
  return each(
    'dependency',
    catalogs.flatMap((catalog) => entriesAt(catalog)),
  );
};

const pyproject: Reader = (text) => {
  const fields = parseToml(text).value;
  const poetry = fieldAt(fields, 'tool', 'poetry');
  const groups = [...entriesAt(fields, 'project', 'optional-dependencies'), ...entriesAt(fields, 'dependency-groups')];
  const lists = [
    fieldAt(fields, 'project', 'dependencies'),
    fieldAt(fields, 'tool', 'uv', 'dev-dependencies'),
    ...groups.map(([, list]) => list),
  ];
  const tables = [poetry, ...entriesAt(poetry, 'group').map(([, group]) => group)].flatMap((table) =>
    entriesAt(table, 'dependencies'),
  );
  return [
    [
      'requirement',
      'python',
      fieldAt(fields, 'project', 'requires-python') ?? fieldAt(poetry, 'dependencies', 'python'),
    ],
    ...lists.flatMap(requirementsIn),
    ...each(
      'dependency',
      tables.filter(([name]) => name !== 'python'),
    ),
  ];
};

const cargo: Reader = (text) => {
  const fields = parseToml(text).value;
  const holders = [fields, fieldAt(fields, 'workspace'), ...entriesAt(fields, 'target').map(([, target]) => target)];
  return holders.flatMap((holder): Entry[] => [
    ['requirement', 'rust', stringAt(holder, 'package', 'rust-version'), '>='],
    ...each(
      'dependency',
      ['dependencies', 'dev-dependencies', 'build-dependencies'].flatMap((table) => entriesAt(holder, table)),
      '^',
    ),
  ]);
};

const composer: Reader = (text) => {
  const fields = parseJsonc(text).value;
  return [...entriesAt(fields, 'require'), ...entriesAt(fields, 'require-dev')].flatMap(
    ([name, constraint]): Entry[] => {
      const [vendor, own] = name.split('/');
      return [[name === 'php' ? 'requirement' : 'dependency', vendor === own ? (own ?? name) : name, constraint]];
    },
  );
};

const goMod: Reader = (text) => [
  ...found(text, 'requirement', 'go', /^go (\d\S*)/gm, '>='),
  ...found(text, 'dependency', undefined, /^(?:require |\t)\S*?\/([\w.-]+)(?:\/v\d+)? v(\S+)\s*$/gm),
];

const ruby: Reader = (text) => [
  ...found(text, 'requirement', 'ruby', /(?:^ruby|required_ruby_version\s*=)\s*["']([^"']+)/gm),
  ...found(
    text,
    'dependency',
    undefined,
    /^\s*(?:gem|\w+\.add_\w*dependency)[ (]+["']([\w-]+)["'](?:,\s*["']([^"']+)["'])?/gm,
  ),
];

const gradle: Reader = (text) => [
  ...found(
    text.replaceAll('VERSION_1_', 'VERSION_'),
    'requirement',
    'java',
    /(?:JavaVersion\.VERSION_|sourceCompatibility\s*=\s*["']?(?:1\.)?|options\.release(?:\.set\(| = ))(\d+)/g,
    '>=',
  ),
  ...found(text, 'pin', 'java', /(?:JavaLanguageVersion\.of|jvmToolchain)\((\d+)/g),
  ...found(text, 'dependency', 'kotlin', /(?:kotlin\("\w+"\)|jetbrains\.kotlin\.[\w.]+["']\)?) version ["']([^"']+)/g),
  ...found(text, 'dependency', 'springboot', /org\.springframework\.boot["']\)? version ["']([^"']+)/g),
];

const maven: Reader = (text) => [
  ...found(text, 'requirement', 'java', /<(?:java\.version|maven\.compiler\.(?:release|source))>(?:1\.)?(\d+)/g, '>='),
  ...found(text, 'dependency', undefined, /<(?!java\.)([\w-]+(?:\.boot)?)\.version>([^<]+)/g),
  ...found(text, 'dependency', 'springboot', /spring-boot-starter-parent<\/artifactId>\s*<version>([^<]+)/g),
];

const msbuild: Reader = (text) => [
  ...[...text.matchAll(/<\w*TargetFrameworks?\b[^>]*>([^<]+)/g)].flatMap(([, frameworks = '']) =>
    found(frameworks, 'requirement', 'dotnet', /\bnet(\d+\.\d+)/g, '>='),
  ),
  ...found(text, 'dependency', undefined, /<Package(?:Reference|Version) Include="([^"]+)"(?: Version="([^"]+))?/g),
];

const swift: Reader = (text) => [
  ...found(text, 'requirement', 'swift', /swift-tools-version: ?([\d.]+)/g, '>='),
  ...found(
    text.replace(/(?<=\.v\d+)_/g, '.'),
    'requirement',
    undefined,
    /\.((?:mac|i|tv|watch|vision)OS)\((?:\.v|")([\d.]+)/g,
    '>=',
  ),
];

const mise: Reader = (text) => each('pin', entriesAt(parseToml(text).value, 'tools'));

const READERS: Record<string, Reader> = {
  'package.json': packageJson,
  'pnpm-workspace.yaml': pnpmWorkspace,
  'pyproject.toml': pyproject,
  'requirements.txt': (text) => requirementsIn(text.split('\n')),
  'Cargo.toml': cargo,
  'composer.json': composer,
  'go.mod': goMod,
  Gemfile: ruby,
  '*.gemspec': ruby,
  'build.gradle': gradle,
  'build.gradle.kts': gradle,
  'libs.versions.toml': (text) => each('dependency', entriesAt(parseToml(text).value, 'versions')),
  'gradle-wrapper.properties': (text) => found(text, 'pin', 'gradle', /\/gradle-(\d[\d.]*)-/g),
  'pom.xml': maven,
  '*.csproj': msbuild,
  '*.fsproj': msbuild,
  'Directory.Build.props': msbuild,
  'Directory.Packages.props': msbuild,
  'global.json': (text) => [['requirement', 'dotnetsdk', stringAt(parseJsonc(text).value, 'sdk', 'version'), '>=']],
  'Package.swift': swift,
  '.tool-versions': (text) => found(text, 'pin', undefined, /^([\w-]+)[ \t]+(?:[a-z]+-)?(\d[\d.]*)/gm),
  'mise.toml': mise,
  '.mise.toml': mise,
  '.nvmrc': pinOf('node'),
  ...Object.fromEntries(
    ['node', 'bun', 'python', 'ruby', 'go', 'java', 'swift'].map((tool) => [`.${tool}-version`, pinOf(tool)]),
  ),
  'rust-toolchain': pinOf('rust'),
  'rust-toolchain.toml': (text) => [['pin', 'rust', stringAt(parseToml(text).value, 'toolchain', 'channel')]],
};

function readerOf(path: string): Reader | undefined {
  const name = nameOf(path);
  return Object.hasOwn(READERS, name) ? READERS[name] : READERS[`*${name.slice(name.lastIndexOf('.'))}`];
}

export function isManifest(path: string): boolean {
  return readerOf(path) !== undefined;
}

export function declarationsIn(path: string, text: string): Declaration[] {
  return (readerOf(path)?.(text) ?? []).flatMap(([kind, name, value, bare]): Declaration | [] => {
    const constraint = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
    if (name === '' || (kind !== 'dependency' && constraint === '')) return [];
    return { tool: keyOf(name), kind, constraint, ranges: rangesOf(constraint, bare), path };
  });
}
