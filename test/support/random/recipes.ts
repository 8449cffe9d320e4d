// What each agent reads or nearly reads, and the settings and variables that change it.

import { posix } from 'node:path';
import { stringify } from 'smol-toml';
import type { Case } from '../cases.js';
import { Builder } from './builder.js';
import { Dice } from './dice.js';
import { addOffers, type OfferPlaces } from './offers.js';

const absolute = (path: string) => `<<root>>/${path}`;

/** Those of the fields that the dice keep. */
function someOf({ dice }: Builder, probability: number, fields: object) {
  return Object.fromEntries(Object.entries(fields).filter(() => dice.chance(probability)));
}

/** The standard folder, or another that a variable names. */
function userFolder(tree: Builder, variable: string, standard: string) {
  if (!tree.dice.chance(0.15)) return standard;
  tree.env[variable] = absolute('config');
  tree.put('config/', '');
  return 'config';
}

function codex(tree: Builder) {
  const { dice, root, cwd } = tree;
  const home = userFolder(tree, 'CODEX_HOME', 'home/.codex');
  if (dice.chance(0.25)) dice.several(1, 3, () => tree.large(`${tree.folder()}/AGENTS.md`, dice.between(9000, 36_000)));
  tree.scatter(4, 10, [
    ...Array(5).fill('AGENTS.md'),
    'AGENTS.override.md',
    'CLAUDE.md',
    'TEAM.md',
    'agents.md',
    '.codex/AGENTS.md',
  ]);
  dice.several(0, 2, () =>
    tree.instructions(
      `${dice.pick([home, home, 'home/.codex'])}/${dice.pick(['AGENTS.md', 'AGENTS.override.md', 'TEAM.md'])}`,
    ),
  );
  if (dice.chance(0.3)) tree.put(`${tree.anyFolder()}/.project-root`, '');
  const settings = (folder: string) => {
    const hasBase = dice.chance(0.1) && tree.put(`${folder}/base.md`, `Base ${tree.marker()}\n`);
    return {
      ...someOf(tree, 0.3, {
        project_doc_max_bytes: dice.pick([0, dice.between(5, 400), dice.between(5, 400), 65_536]),
        project_doc_fallback_filenames: dice.several(1, 3, () =>
          dice.pick(['CLAUDE.md', 'TEAM.md', '', '.codex/AGENTS.md', '*.md']),
        ),
        project_root_markers: dice.pick([[], ['.project-root'], ['.project-root', '.git']]),
        developer_instructions: `Developer ${tree.marker()}`,
      }),
      ...(hasBase && { model_instructions_file: 'base.md' }),
    };
  };
  const projects = dice.several(0, 2, () => [
    absolute(dice.pick([root, root, tree.checkout, cwd, `${root}/a`, posix.dirname(root)])),
    { trust_level: dice.chance(0.8) ? 'trusted' : 'untrusted' },
  ]);
  tree.put(`${home}/config.toml`, stringify({ ...settings(home), projects: Object.fromEntries(projects) }));
  for (const folder of dice.several(0, 2, () => `${tree.folder()}/.codex`))
    tree.put(`${folder}/config.toml`, stringify(settings(folder)));
}

function claude(tree: Builder) {
  const { dice, root, cwd } = tree;
  const config = userFolder(tree, 'CLAUDE_CONFIG_DIR', 'home/.claude');
  const own = ['CLAUDE.md', 'CLAUDE.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md', 'claude.md'];
  if (dice.chance(0.05)) tree.large(`${tree.folder()}/AGENTS.md`, dice.pick([90_000, 110_000]));
  tree.scatter(1, 6, ['AGENTS.md', 'AGENTS.md', 'AGENTS.md', '.claude/AGENTS.md', 'AGENTS.override.md']);
  tree.scatter(0, dice.pick([1, 6]), own);
  if (dice.chance(0.4))
    tree.instructions(`${dice.pick([config, 'home/.claude'])}/${dice.pick(['CLAUDE.md', 'CLAUDE.md', 'AGENTS.md'])}`);
  dice.several(0, 6, () => {
    const folder = dice.chance(0.2) ? config : `${dice.pick([root, tree.anyFolder()])}/.claude`;
    const name = dice.pick(['one.md', 'two.md', 'deep/three.md', '.four.md', 'five.mdc', 'SIX.MD']);
    const keys = ['paths', 'paths', 'paths', 'paths', 'globs', 'Paths'];
    tree.instructions(`${folder}/rules/${name}`, dice.chance(0.75) ? tree.frontMatter(keys) : '');
  });
  if (dice.chance(0.1) && tree.put(`${tree.folder()}/.claude/rules/shared`, { symlink: absolute(`${root}/rules`) })) {
    tree.instructions(`${root}/rules/seven.md`, dice.chance(0.5) ? tree.frontMatter(['paths']) : '');
  }
  const modes = ['claude-md', 'claude-md-and-agents-md', 'claude-md-and-agents-md', 'managed-only', 'other'];
  const excludes = [
    '**/a/CLAUDE.md',
    '**/AGENTS.md',
    '**/rules/**',
    '**/{doc,more}.md',
    'CLAUDE.md',
    absolute(`${root}/CLAUDE.md`),
  ];
  const places = [
    `${config}/settings.json`,
    `${config}/settings.json`,
    `${root}/.claude/settings.json`,
    `${cwd}/.claude/settings.json`,
  ];
  for (const path of dice.several(0, 3, () =>
    dice.pick([...places, `${root}/.claude/settings.local.json`, `${cwd}/.claude/settings.local.json`]),
  )) {
    const options = dice.chance(0.8)
      ? { instructionFiles: dice.pick(modes) }
      : { projectInstructions: dice.pick(['both', 'none', 'claude']) };
    tree.json(path, {
      ...someOf(tree, 0.4, {
        claudeMdExcludes: [dice.pick(excludes)],
        pluginConfigs: { 'agents-md@builtin': { options } },
      }),
      ...someOf(tree, 0.08, {
        enabledPlugins: { 'agents-md@builtin': dice.chance(0.3) },
        autoMemoryEnabled: false,
        model: 5,
      }),
      ...(path.startsWith(config) && dice.chance(0.4) && { autoMemoryDirectory: '~/memory' }),
    });
  }
  if (dice.chance(0.3)) tree.large('home/memory/MEMORY.md', dice.pick([200, 9000]));
  else tree.instructions('home/memory/MEMORY.md');
  if (dice.chance(0.3)) {
    const projects = {
      [absolute(dice.pick([root, tree.checkout, cwd]))]: { hasClaudeMdExternalIncludesApproved: true },
    };
    tree.json(`${config === 'config' ? config : 'home'}/.claude.json`, { projects });
  }
  Object.assign(
    tree.env,
    someOf(tree, 0.03, { CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1', CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' }),
  );
}

function copilot(tree: Builder) {
  const { dice, root, cwd } = tree;
  const home = userFolder(tree, 'COPILOT_HOME', 'home/.copilot');
  const names = [
    'AGENTS.md',
    'AGENTS.md',
    'CLAUDE.md',
    'GEMINI.md',
    '.github/copilot-instructions.md',
    '.claude/CLAUDE.md',
  ];
  if (dice.chance(0.05) && tree.put(`${root}/AGENTS.md`, `${tree.marker()} @big1.md @big2.md @big3.md\n`)) {
    for (const name of ['big1', 'big2', 'big3']) tree.large(`${root}/${name}.md`, dice.pick([100_000, 300_000]));
  }
  tree.scatter(3, 9, [...names, ...names, 'agents.md', 'Claude.MD', 'CLAUDE.local.md']);
  if (dice.chance(0.3))
    tree.instructions(`${home}/${dice.pick(['copilot-instructions.md', 'copilot-instructions.md', 'AGENTS.md'])}`);
  const extras = dice.chance(0.25) ? ['extra', tree.folder()] : [];
  if (extras.length > 0) {
    tree.env.COPILOT_CUSTOM_INSTRUCTIONS_DIRS = `${posix.relative(cwd, 'extra')}, ${absolute('gone')},${absolute(extras[1] ?? '')}`;
    tree.instructions(`extra/${dice.pick(['AGENTS.md', 'CLAUDE.md', 'own.instructions.md'])}`);
  }
  dice.several(1, 7, () => {
    const base = dice.pick([root, root, cwd, tree.folder(), ...extras]);
    const folder = dice.pick([
      `${base}/.github/instructions`,
      `${base}/.github/instructions`,
      `${base}/.claude/rules`,
      `${home}/instructions`,
    ]);
    const name =
      dice.pick(['a', 'a-b', 'a/z', 'Z', '10', '9', '.dot']) +
      dice.pick([...Array(5).fill('.instructions.md'), '.Instructions.MD', '.md']);
    const more = dice.chance(0.12)
      ? `\nexcludeAgent: ${dice.pick(['coding-agent', '["cloud-agent"]', 'code-review'])}`
      : '';
    tree.instructions(
      `${folder}/${name}`,
      dice.chance(0.8) ? tree.frontMatter(['applyTo', 'applyTo', 'applyTo', 'paths', 'applyto'], more) : '',
    );
  });
}

function gemini(tree: Builder) {
  const { dice, root, cwd } = tree;
  const home = `${userFolder(tree, 'GEMINI_CLI_HOME', 'home')}/.gemini`;
  const names = ['GEMINI.md', 'GEMINI.md', 'GEMINI.md', 'AGENTS.md', 'docs/rules.md'];
  if (dice.chance(0.12)) tree.large(`${tree.folder()}/GEMINI.md`, dice.between(30_000, 80_000));
  if (dice.chance(0.1))
    tree.files[dice.pick(tree.touch).replace(`${cwd}/linked`, `${root}/Apps`)] =
      `<<pad ${dice.between(40_000, 70_000)}>>`;
  tree.scatter(4, 10, [...names, ...names, 'gemini.md', '.gemini/GEMINI.md']);
  dice.several(0, 2, () => tree.instructions(`${home}/${dice.pick(names)}`));
  if (dice.chance(0.15)) {
    tree.json(`${home}/projects.json`, { projects: { [absolute(cwd)]: 'one' } });
    tree.put(`${home}/tmp/one/.project_root`, absolute(cwd));
    dice.several(1, 2, () => tree.instructions(`${home}/tmp/one/memory/${dice.pick(['MEMORY.md', 'GEMINI.md'])}`));
  }
  for (const name of dice.chance(0.2) ? ['two', 'one'] : []) {
    const folder = `${home}/extensions/${name}`;
    tree.json(`${folder}/gemini-extension.json`, {
      name,
      version: '1.0.0',
      ...someOf(tree, 0.5, { contextFileName: ['notes.md', 'GEMINI.md'] }),
    });
    dice.several(1, 2, () => tree.instructions(`${folder}/${dice.pick(['notes.md', 'GEMINI.md'])}`));
  }
  if (dice.chance(0.2)) tree.put(`${tree.anyFolder()}/.project-root`, '');
  if (dice.chance(0.15)) tree.put(`${dice.pick([root, cwd])}/.geminiignore`, `${dice.pick(['b/', '*.py', '*.md'])}\n`);
  for (const folder of dice.several(0, 3, () => dice.pick([home, `${cwd}/.gemini`, `${root}/.gemini`]))) {
    const included = tree.anyFolder();
    const context = {
      ...someOf(tree, 0.6, { fileName: dice.chance(0.3) ? 'AGENTS.md' : dice.several(1, 3, () => dice.pick(names)) }),
      ...someOf(tree, 0.2, {
        importFormat: 'flat',
        memoryBoundaryMarkers: dice.pick([[], ['.project-root'], ['.project-root', '.git']]),
        includeDirectories: [dice.chance(0.5) ? absolute(included) : posix.relative(cwd, included) || '.'],
        fileFiltering: { respectGitIgnore: false },
      }),
    };
    tree.put(`${folder}/settings.json`, `${dice.chance(0.2) ? '// Settings\n' : ''}${JSON.stringify({ context })}\n`);
  }
}

function opencode(tree: Builder) {
  const { dice, root, cwd } = tree;
  const global = `${userFolder(tree, 'XDG_CONFIG_HOME', 'home/.config')}/opencode`;
  tree.scatter(
    4,
    10,
    dice.pick([['AGENTS.md'], ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'], ['CLAUDE.md', 'CONTEXT.md', 'agents.md']]),
  );
  tree.scatter(2, 5, ['doc.md', 'docs/guide.md', 'docs/deep/more.md', '.cursor/rules/one.mdc', 'AGENTS.md']);
  dice.several(0, 3, () =>
    tree.instructions(
      dice.pick([`${global}/AGENTS.md`, 'home/.claude/CLAUDE.md', 'chosen/AGENTS.md', `${global}/doc.md`]),
    ),
  );
  const switches = ['CLAUDE_CODE', 'CLAUDE_CODE_PROMPT', 'PROJECT_CONFIG'].map((name) => [
    `OPENCODE_DISABLE_${name}`,
    dice.pick(['1', 'true', '0']),
  ]);
  Object.assign(
    tree.env,
    someOf(tree, 0.1, {
      ...Object.fromEntries(switches),
      OPENCODE_CONFIG_DIR: absolute('chosen'),
      OPENCODE_CONFIG: absolute('named.json'),
    }),
  );
  const entries = [
    ...[
      'doc.md',
      'doc.md',
      './doc.md',
      '../doc.md',
      'docs/guide.md',
      'AGENTS.md',
      'CLAUDE.md',
      'a/AGENTS.md',
      'missing.md',
      'docs',
      '!doc.md',
    ],
    ...[
      'docs/*.md',
      'docs/**/*.md',
      '**/doc.md',
      '*/AGENTS.md',
      '{doc,more}.md',
      '.cursor/rules/*.mdc',
      '~/doc.md',
      '~/*.md',
    ],
    ...[absolute(`${root}/doc.md`), absolute(`${root}/docs/*.md`), absolute(`${root}/*/doc.md`), '{env:HOME}/doc.md'],
  ];
  const folders = [
    root,
    root,
    cwd,
    tree.folder(),
    `${root}/.opencode`,
    `${cwd}/.opencode`,
    global,
    'home/.opencode',
    'chosen',
  ];
  dice.several(0, 4, () => {
    const path = dice.chance(0.1)
      ? dice.pick(['named.json', `${global}/config.json`])
      : `${dice.pick(folders)}/${dice.pick(['opencode.json', 'opencode.jsonc'])}`;
    // Outside a repository opencode tries each entry in every folder up to the top of the disk.
    const instructions = dice
      .several(0, 3, () => dice.pick(entries))
      .filter((entry) => tree.hasRepository || entry[0] !== '*');
    tree.unordered ||= instructions.some((entry) => /\*|\{doc/.test(entry));
    tree.put(path, `{ "instructions": ${JSON.stringify(instructions)}${dice.chance(0.2) ? ', // why\n' : ''} }\n`);
  });
}

function cline(tree: Builder) {
  const { dice, root, cwd } = tree;
  const home = userFolder(tree, 'CLINE_DIR', 'home/.cline');
  if (dice.chance(0.7)) tree.instructions(`${root}/AGENTS.md`);
  tree.scatter(1, 4, ['AGENTS.md', 'AGENTS.md', 'CLAUDE.md', '.cursorrules', 'agents.md']);
  if (dice.chance(0.2)) tree.instructions(`${dice.pick([root, cwd])}/.clinerules`);
  if (dice.chance(0.3)) tree.instructions('home/.agents/AGENTS.md');
  dice.several(1, 7, () => {
    const base = dice.pick([root, root, cwd]);
    const folder = dice.pick([
      `${base}/.clinerules`,
      `${base}/.clinerules`,
      `${base}/.cline/rules`,
      `${home}/rules`,
      'home/Documents/Cline/Rules',
    ]);
    const name = dice.pick([
      'one.md',
      'Two.MD',
      '10-three.txt',
      '9-four.markdown',
      '.five.md',
      'six.mdc',
      'deep/seven.md',
      'AGENTS.md',
    ]);
    const more = dice.pick([
      '',
      '',
      '',
      '\ndisabled: true',
      '\nenabled: "no"',
      `\nname: ${tree.marker().replace('ZQ', 'n')}`,
    ]);
    tree.instructions(`${folder}/${name}`, dice.chance(0.5) ? tree.frontMatter(['paths'], more) : '');
  });
}

function pi(tree: Builder) {
  const { dice, root, cwd } = tree;
  const home = userFolder(tree, 'PI_CODING_AGENT_DIR', 'home/.pi/agent');
  const names = ['AGENTS.md', 'AGENTS.md', 'AGENTS.md', 'CLAUDE.md', 'CLAUDE.md', 'AGENTS.override.md', 'AGENTS.MD'];
  tree.scatter(4, 10, [...names, 'agents.md', '.pi/AGENTS.md']);
  dice.several(0, 2, () => tree.instructions(`${home}/${dice.pick(names)}`));
  dice.several(0, 2, () => {
    const path = `${dice.pick([home, `${cwd}/.pi`, `${root}/.pi`])}/${dice.pick(['SYSTEM.md', 'APPEND_SYSTEM.md'])}`;
    tree.put(path, `Prompt ${tree.marker()}\n`);
  });
}

const SHARED_SKILLS = ['.agents/skills', '.claude/skills'];
const HOME_SKILLS = ['home/.agents/skills', 'home/.claude/skills'];
const OFFER_PLACES: Record<string, OfferPlaces> = {
  codex: {
    skills: [
      [...SHARED_SKILLS, '.codex/skills'],
      [...HOME_SKILLS, 'home/.codex/skills'],
    ],
  },
  claude: {
    skills: [['.claude/skills', ...SHARED_SKILLS], HOME_SKILLS],
    subagents: [['.claude/agents'], ['home/.claude/agents']],
    commands: ['.claude/commands'],
  },
  copilot: {
    skills: [
      ['.github/skills', ...SHARED_SKILLS],
      [...HOME_SKILLS, 'home/.copilot/skills'],
    ],
    subagents: [['.github/agents', '.claude/agents'], ['home/.copilot/agents']],
    commands: ['.claude/commands'],
  },
  gemini: {
    skills: [
      ['.gemini/skills', ...SHARED_SKILLS],
      [...HOME_SKILLS, 'home/.gemini/skills'],
    ],
    subagents: [['.gemini/agents'], ['home/.gemini/agents']],
  },
  opencode: {
    skills: [
      ['.opencode/skills', ...SHARED_SKILLS],
      [...HOME_SKILLS, 'home/.config/opencode/skills'],
    ],
    subagents: [['.opencode/agents', '.opencode/agent'], ['home/.config/opencode/agents']],
    hasNoClashes: true,
  },
  cline: {
    skills: [
      ['.cline/skills', '.clinerules/skills', ...SHARED_SKILLS],
      [...HOME_SKILLS, 'home/.cline/skills'],
    ],
  },
  pi: {
    skills: [
      ['.pi/skills', ...SHARED_SKILLS],
      [...HOME_SKILLS, 'home/.pi/agent/skills'],
    ],
  },
};

const RECIPES = { codex, claude, copilot, gemini, opencode, cline, pi };

export function randomCase(agent: string, seed: string): Case {
  const id = `${agent}-${seed}`;
  const tree = new Builder(new Dice(id));
  RECIPES[agent](tree);
  addOffers(tree, OFFER_PLACES[agent]);
  const { files, git, cwd, env, touch, unordered } = tree;
  return { id, agent, files, git, cwd, env, touch, unordered, compact: tree.dice.chance(0.4) };
}
