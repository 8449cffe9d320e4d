// Skills, subagents and commands, sound and unsound. Their markers are a series of their own: zl001 and so on.
import type { Builder } from './builder.js';

// N is the name, and each $ a fresh marker.
const SOUND = 'name: N\ndescription: Covers the release work $';
const NAMES = [
  'name: N',
  'name: N',
  'name: "N"',
  'name: My N',
  'name: team:N',
  'name: N/x',
  `name: N${'x'.repeat(62)}`,
  'name: [N]',
  'name:',
  '',
];
const DESCRIPTIONS = [
  ...[
    'description: >\n  Folded $\n  more: text',
    'description: |\n  Two <b> lines $\n  & "more" $',
    'description: "Quoted: $"',
  ],
  ...[
    'description: Ship $. Triggers: tag, publish',
    'description: Ship $ when:',
    'description: Ship $.\n  Triggers: tag',
  ],
  ...['description: Ship $.\nand more', 'description: "Ship" it $', 'description: "Open $', 'description: `make` it $'],
  ...[
    'description: **Bold** $',
    'description: [beta] $',
    'description: [One $]',
    'description: One $ #two $',
    'description:',
    '',
  ],
  ...[
    'description: One $\ndescription: Two $',
    `description: $ ${'word '.repeat(220)}$`,
    `description: $ ${'word '.repeat(320)}$`,
  ],
];
const EXTRAS = [
  ...[
    'argument-hint: [a]',
    'argument-hint: [a] [b]',
    'argument-hint: <a>',
    'allowed-tools: Read, Grep',
    'allowed-tools:',
    'metadata: x',
  ],
  ...[
    'metadata:\n  v: 1',
    'disable-model-invocation: true',
    'user-invocable: "false"',
    'paths: src/**',
    'when_to_use: Now $',
    'globs: *.ts',
  ],
  ...[
    'hooks: []',
    'hooks:\n  PreToolUse:\n    - command: "true"',
    'model: sonnet',
    'color: "#00ff00"',
    'tools:\n  write: false',
    'skills: a, b',
  ],
];
/** For opencode these stop the session, after which nothing else can be compared. */
const RARE_EXTRAS = ['tools: Read, Grep', 'tools: [read_file]', 'color: teal', 'temperature: warm', 'mode: primary'];
const FRAMES = [
  '\ufeff---\n%\n---\n',
  '\n---\n%\n---\n',
  '# Title $\n\n---\n%\n---\n',
  '--- \n%\n--- \n',
  '# Title $\n',
  '---\n%\n',
];

export interface OfferPlaces {
  /** From any folder of the repository, and from the top of the case. */
  skills: [inProject: string[], elsewhere: string[]];
  subagents?: [inProject: string[], elsewhere: string[]];
  commands?: string[];
  /** An agent that reads its skills in parallel settles a clash of names by chance. */
  hasNoClashes?: boolean;
}

export function addOffers(tree: Builder, { skills, subagents, commands, hasNoClashes }: OfferPlaces) {
  const { dice } = tree;
  let count = 0;
  const marker = () => `zl${String(++count).padStart(3, '0')}`;
  const folderOf = ([inProject, elsewhere]: string[][]) =>
    elsewhere.length > 0 && dice.chance(0.2)
      ? dice.pick(elsewhere)
      : `${dice.pick([tree.root, tree.cwd, tree.folder()])}/${dice.pick(inProject)}`;
  const textOf = (name: string) => {
    const roll = dice.between(0, 99);
    let yaml = SOUND;
    if (roll < 15) yaml = `${dice.pick(NAMES)}\ndescription: Covers the release work $`.trim();
    else if (roll < 45) yaml = `name: N\n${dice.pick(DESCRIPTIONS)}`.trim();
    else if (roll < 70) yaml = `${SOUND}\n${dice.pick(dice.chance(0.1) ? RARE_EXTRAS : EXTRAS)}`;
    const frame = roll >= 70 && roll < 82 ? dice.pick(FRAMES) : '---\n%\n---\n';
    const text = `${frame.replace('%', () => yaml)}Follow the steps $.\n`
      .replace(/\bN(?=x|\b)/, name)
      .replaceAll('$', marker);
    return dice.chance(0.08) ? text.replaceAll('\n', '\r\n') : text;
  };
  const add = (places: string[][], low: number, high: number, forms: string[]) => {
    const names: string[] = [];
    dice.several(low, high, () => {
      const isClash = names.length > 0 && !hasNoClashes && dice.chance(0.15);
      const [name, folder] = [isClash ? dice.pick(names) : marker(), folderOf(places)];
      if (!isClash) names.push(name);
      if (
        Object.keys(tree.files).some((path) => path.startsWith(`${folder}/`) && path.includes(name.replace('zl', 'f')))
      )
        return;
      // Gemini CLI shows the project's tree, so no path may hold a marker.
      tree.put(`${folder}/${dice.pick(forms).replace('N', name.replace('zl', 'f'))}`, textOf(name));
    });
  };
  const plain = Array(8).fill('N/SKILL.md');
  add(skills, 2, 9, [...plain, 'group/N/SKILL.md', '.N/SKILL.md', 'N/skill.md', 'N.md']);
  if (subagents) add(subagents, 0, 5, ['N.md', 'N.md', 'N.md', 'N.md', 'team/N.md']);
  if (commands) add([commands, []], 0, 2, ['N.md', 'N.md', 'group/N.md']);
  if (dice.chance(0.06)) {
    const folder = `${tree.cwd}/${skills[0][0]}`;
    for (let i = 10; i < 45; i++) {
      tree.put(
        `${folder}/many${i}/SKILL.md`,
        `---\nname: many${i}\ndescription: ${marker()} ${'word '.repeat(180)}\n---\nText.\n`,
      );
    }
  }
}
