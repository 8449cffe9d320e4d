const words = (text: string): string[] => text.trim().split(/\s+/);

const SOURCE = new Set(
  words(`astro bash bat c cc cjs clj cljs cmake cpp cs cts cu cxx dart el elm erl ex exs fish gd gleam go groovy h hpp
    hs java jl js jsx kt kts lua m mjs ml mm mts nim nix php pl ps1 py pyi rb rs scala sh sol svelte swift tf ts tsx
    vue zig zsh`),
);
const PROSE = new Set(words('adoc markdown md mdc mdx rst'));
const OTHER = new Set(
  words(`bats bazel bzl cfg conf csproj css csv ejs erb example fsproj gemspec gif gql gradle graphql hbs hcl htm html ico ini
    ipynb j2 jinja jpeg jpg json json5 jsonc jsonl less lock mk mod pdf pkl plist png po prisma properties proto rake
    razor sass scss sln slnx snap sql svg template tex tmpl toml tpl tsv twig txt webp xaml xcodeproj xml yaml yml`),
);

/** Without the dot; "" for "Makefile", ".gitignore" and "src/". */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot + 1) : '';
}

/** Only a known extension tells a file from a symbol, a host or a version: "log.ts" from "log.Info". */
export function fileTypeOf(path: string): 'source' | 'prose' | 'other' | undefined {
  const extension = extensionOf(path);
  if (SOURCE.has(extension)) return 'source';
  if (PROSE.has(extension)) return 'prose';
  return OTHER.has(extension) ? 'other' : undefined;
}
