// The ways in which people write imports and front matter. "%" stands for a path, and "$" for a marker.

export const IMPORT_FORMS = [
  ...Array(12).fill('@%'),
  ...['See @% for more.', 'See @%.', 'Read @%, then go on', '@%;', '@%?!', '@%#part', '@%)', "@%'s rules", '\t@%'],
  ...['(@%)', '"@%"', '[@%]', 'me@%', '\\@%', 'x-@%', 'a:@%', '@% @%', '@ %', '@@%', '@%*'],
  ...['# Title @%', '> @%', '- @%', '1. See @%', '- one\n  - @%', '- [ ] @%', '**@%**', '*@%*', '_@%_', '~~@%~~'],
  ...['[@%](x)', '[see](@%)', '| a |\n|---|\n| @% |', '<b>@%</b>', '<div>\n@%\n</div>', '<br> @%', 'Title @%\n==='],
  ...['`@%`', '`see @% here`', '- `see @% here`', '``a ` @% ``', 'A stray ` and @%', '    @%', '- a\n\n      @%'],
  ...['```\n@%\n```', '~~~\n@%\n~~~', '````\n```\n@%\n```\n````', '  ```sh\n  @%\n  ```', '> ```\n> @%\n> ```'],
  ...['<!-- @% -->', '<!--\n@%\n-->', 'Text <!-- @% --> text', '<!-- note --> @%'],
];

export const PROSE = [
  ...Array(8).fill('Rule $.'),
  ...['# Heading $', '- item $', '> quote $', '```\ncode $\n```', 'Say "$" & <b>it\'s</b> done', 'Größe 日本語 $ 🙂'],
  ...['<!-- $ -->', '<!-- $\n\n$ --> $', '   <!-- $ -->', '    <!-- $ -->', '$ <!-- $ -->', '- <!-- $ -->'],
  ...['> <!-- $ -->', '<div><!-- $ --></div>', '<!-- $ --><!-- $ -->', '---\n$\n---', 'Ask @alice about @scope/pkg $'],
];

export const GLOBS = [
  ...['**/*.ts', '*.ts', '**/*.py', '*.{ts,py}', 'x.ts', '**/x.*', '*.TS', '?.ts', '[xy].*', '**/*.ts, **/*.py'],
  ...['a/**', 'a/**/*', 'a/*', 'a', 'a/', '/a/**', './a/**', 'b/**', 'a/b/*.ts', '**/b/**', '{a,Apps}/**', 'A/**'],
  ...['**', '**/*', '*', '**/**', '!a/b/**', '!*.py', '.hidden/**', 'two words/**', '@(a|b)/**', 'a/**/c/*', 'none/**'],
];

/** "K" stands for the key, and each "G" for a glob. */
export const SCOPE_FORMS = [
  ...['K: "G"', 'K: "G"', "K: 'G'", 'K: G', 'K: G', 'K: "G,G"', 'K: G, G', 'K: "G" # why', 'K: ["G", "G"]'],
  ...['K:\n  - "G"', 'K:\n  - "G"\n  - "G"', 'K:\n- G', 'K:\n\t- "G"', 'K: [G]', 'K: ["G"', 'K: "G", "G"', 'K: "G'],
  ...['K:', 'K: ""', 'K: []', 'K: 5', 'description: a: b\nK: "G"', 'description: Some rules\nK: "G"'],
];

export const FRONT_MATTER_FORMS = [
  ...Array(12).fill('---\n%\n---\n'),
  ...['\n---\n%\n---\n', '---\n%\n', '--- \n%\n--- \n', '---\n%\nnote: a --- $\n---\n', '---\n%\ntitle: $\n---\n\n'],
];
