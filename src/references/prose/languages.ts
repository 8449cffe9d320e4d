const LANGUAGES: [name: string, words: RegExp, extensions: string[]][] = [
  ['typescript', /typescript/i, ['ts', 'tsx', 'mts', 'cts']],
  ['javascript', /javascript/i, ['js', 'jsx', 'mjs', 'cjs']],
  ['react', /react(?: components?)?|[jt]sx/i, ['tsx', 'jsx']],
  ['vue', /vue(?: components?)?/i, ['vue']],
  ['svelte', /svelte(?: components?)?/i, ['svelte']],
  ['python', /python/i, ['py', 'pyi']],
  ['go', /go(?:lang)?/i, ['go']],
  ['rust', /rust/i, ['rs']],
  ['java', /java/i, ['java']],
  ['kotlin', /kotlin/i, ['kt', 'kts']],
  ['swift', /swift/i, ['swift']],
  ['ruby', /ruby/i, ['rb']],
  ['php', /php/i, ['php']],
  ['csharp', /c#/i, ['cs']],
  ['sql', /sql/i, ['sql']],
  ['css', /s?css|stylesheets?/i, ['css', 'scss']],
  ['shell', /(?:shell|bash) scripts?/i, ['sh', 'bash']],
  ['markdown', /markdown/i, ['md', 'mdx']],
  ['yaml', /yaml/i, ['yml', 'yaml']],
  ['terraform', /terraform/i, ['tf']],
  ['protobuf', /proto(?:buf)?/i, ['proto']],
  ['graphql', /graphql/i, ['graphql', 'gql']],
];

export interface Language {
  name: string;
  /** The extensions of its files, each with its dot. */
  endings: string[];
}

/** The language that these words name, and nothing besides. */
export function languageNamed(words: string): Language | undefined {
  const found = LANGUAGES.find(([, pattern]) => pattern.exec(words)?.[0] === words);
  return found && { name: found[0], endings: found[2].map((extension) => `.${extension}`) };
}
