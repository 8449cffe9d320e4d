import { describe, expect, test } from 'vitest';
import { staleLines } from './support.js';

const json = JSON.stringify;
const scripts = (...names: string[]) => Object.fromEntries(names.map((name) => [name, 'true']));

const NODE_WORKSPACE = {
  'package.json': json({
    workspaces: ['packages/*'],
    scripts: scripts('build', 'lint'),
    devDependencies: { '@changesets/cli': '2', typescript: '5', 'lint-staged': '1', vitest: '4', '@acme/knipper': '1' },
  }),
  'packages/web/package.json': json({ name: '@acme/web', scripts: scripts('dev', 'web:e2e') }),
  'packages/api/package.json': json({ name: '@acme/api', scripts: scripts('seed'), bin: { shipit: 'x.js' } }),
  'tool.ts': '',
};

const ECOSYSTEMS = {
  npm: {
    files: NODE_WORKSPACE,
    fine: `npm run build -- --watch
      npm run --silent lint
      npm run dev -w packages/web
      npm run dev --workspace=@acme/web
      npm --prefix packages/api run seed
      npm run seed --workspaces
      npm run gone --if-present
      npm run dev -w <package>
      npm run my-script
      npm run test:*
      npm upgrade
      npm run`,
    stale: `npm run gone
      npm test
      npm run vitest
      npm run seed -w @acme/web
      npm run dev -w @acme/shop
      npm --prefix packages/api run build
      npm run gone --workspaces
      CI=1 timeout 60 npm run-script gone`,
  },
  pnpm: {
    files: NODE_WORKSPACE,
    fine: `pnpm build
      pnpm --filter web dev
      pnpm -F "@acme/*" seed
      pnpm --filter ./packages/api seed
      pnpm --filter web... build
      pnpm build --filter=anything
      pnpm -r seed
      pnpm -C packages/web -w lint
      pnpm tsc --noEmit
      pnpm changeset
      pnpm knipper
      pnpm shipit
      pnpm dlx anything
      pnpm store prune`,
    stale: `pnpm test
      pnpm db:reset
      pnpm run tsc
      pnpm format
      pnpm frobnicate
      pnpm --filter api dev
      pnpm --filter shop exec tsc
      pnpm -r gone:now`,
  },
  yarn: {
    files: { ...NODE_WORKSPACE, '.yarnrc.yml': '' },
    fine: `yarn
      yarn workspace @acme/web dev
      yarn workspace @acme/web add left-pad
      yarn workspaces foreach -A run seed
      yarn workspaces list
      yarn --cwd packages/api web:e2e
      yarn run tsc`,
    stale: `yarn gone:now
      yarn workspace @acme/api dev
      yarn workspace @acme/shop dev
      yarn workspaces foreach -A run gone:now`,
  },
  bun: {
    files: NODE_WORKSPACE,
    fine: `bun test
      bun build ./tool.ts
      bun --watch server.ts
      bun run tool
      bun run --filter '*' seed
      bun -e "console.log(1)"`,
    stale: `bun run test
      bun --cwd packages/web seed`,
  },
  deno: {
    files: {
      'deno.jsonc': '{ // ours\n"tasks": { "check": "" } }',
      'package.json': json({ scripts: scripts('build') }),
    },
    fine: 'deno task check\ndeno task build\ndeno test\ndeno task',
    stale: 'deno task gone\ndeno task -q lint',
  },
  make: {
    files: {
      Makefile: `include mk/*.mk\n-include .env\nBIN := app\nOBJS = $(SRC:.c=.o)\nURL = http://gone:80
.PHONY: forgotten\ndefine HELP\n* gone: text\nendef\nbuild check: deps # gone: no\n\techo hidden: x\n$(BIN):\n$(OBJS):\ne2e-%:\ndb\\:up:\none \\\n  two:\n`,
      'mk/lint.mk': 'lint:\n',
      'docs/Makefile': '%:\n\tsphinx $@\n',
      'ci.mk': 'release:\n',
      'hello.c': '',
    },
    fine: `make
      make -j 4 build check V=1
      make lint app e2e-web db:up one two hello
      make -C docs html
      make -f ci.mk release
      make build FILE
      make build    builds everything
      make build - builds everything`,
    stale: 'make gone\nmake build hidden\nmake forgotten\nmake -f ci.mk build',
  },
  just: {
    files: {
      justfile: `set shell := ["sh"]\nimport 'more.just'\nmod ui\nmod api 'server'\nalias t := test\nport := "80"
[group('a')]\n@test filter='a:b': build\n  echo inner: x\nbuild:\n`,
      'more.just': 'lint:\n',
      'ui/mod.just': 'dev:\n',
      'server/justfile': 'seed:\n',
    },
    fine: 'just t\njust test unit\njust port=1 lint\njust ui dev\njust api::seed\njust ui\njust --list gone',
    stale: 'just gone\njust port\njust inner\njust ui gone\njust api::dev',
  },
  task: {
    files: {
      'Taskfile.yml': `includes:\n  docs: { taskfile: ./docs, aliases: [d] }\n  flat: { taskfile: flat.yml, flatten: true }
  far: https://example.com/Taskfile.yml\ntasks:\n  build: { aliases: [b] }\n  "run:*": {}\n  helper: { internal: true }\n`,
      'docs/Taskfile.yml': 'tasks: { default: {}, site: {} }',
      'flat.yml': 'tasks: { lint: {} }',
    },
    fine: 'task b lint\ntask docs\ntask d:site\ntask far:any\ntask run:web\ntask -d docs site\ntask build -- gone\ntask -l',
    stale: 'task gone\ntask docs:gone\ntask -d docs build\ntask helper\ntask flat:lint',
  },
  mise: {
    files: {
      'mise.toml': '[task_config]\nincludes = ["tasks.toml", "mise-tasks"]\n[tasks.build]\nalias = "b"\n',
      'tasks.toml': 'lint = "true"',
      'mise-tasks/test/_default': '',
      'mise-tasks/test/unit.sh': '#!/bin/sh\n#MISE alias="tu"\n',
    },
    fine: 'mise run b\nmise lint\nmise run test ::: test:unit\nmise r tu\nmise install\nmise fmt\nmise run //web:dev',
    stale: 'mise run gone\nmise test:gone\nmise run build ::: gone',
  },
  composer: {
    files: {
      'composer.json': json({
        scripts: scripts('test:unit', 'analyse'),
        'scripts-aliases': { analyse: ['stan'] },
        config: { 'allow-plugins': { 'acme/patches': true } },
      }),
    },
    fine: 'composer install\ncomposer dump\ncomposer test:unit\ncomposer run stan\ncomposer patches-relock',
    stale: 'composer test\ncomposer run-script gone',
  },
  cargo: {
    files: {
      'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\n',
      'crates/cli/Cargo.toml': `[package]\nname = "acme-cli"\n[[bin]]\nname = "acme"\n[features]\nfast = []
[dependencies]\nserde = { version = "1", optional = true }\n`,
      'crates/cli/examples/hello.rs': '',
      'crates/cli/tests/api/main.rs': '',
      'crates/core/Cargo.toml': '[package]\nname = "acme-core"\n',
    },
    fine: `cargo test -p acme-cli --test api --features "fast serde"
      cargo +nightly run --bin acme -- --example gone
      cargo run --example=hello
      cargo doc -p serde
      cargo install gone --features gone
      cargo insta review`,
    stale: `cargo test -p acme-gone
      cargo run -p acme-core --bin acme
      cargo nextest run --test gone
      cargo build -F slow
      cargo xtask dist`,
  },
  go: {
    files: { 'go.mod': 'module example.com/acme\ngo 1.24\ntool (\n\texample.com/lint/v2\n)\n', 'cmd/app/main.go': '' },
    fine: 'go test ./...\ngo run example.com/acme/cmd/app\ngo install example.com/other/x@latest\ngo tool lint\ngo tool cover',
    stale: 'go run example.com/acme/cmd/gone\ngo test example.com/acme/gone/...\ngo tool mockery',
  },
  python: {
    files: {
      'uv.lock': '',
      'pyproject.toml': `[project]\nname = "acme"\ndependencies = ["Weasy_Print>=1"]\n[project.scripts]\nacme = "a:b"
[project.optional-dependencies]\naws = []\n[dependency-groups]\ndocs = []\n[tool.poetry.scripts]\nold = "a:b"\n`,
    },
    fine: `uv run acme --extra gone
      poetry run old
      uv run pytest -x
      uv run python3.12 x.py
      uv run weasyprint
      uv run --with httpie http
      uv run -m gone
      uv sync --extra aws --group docs`,
    stale:
      'uv run acme-migrate\npoetry run serve\nuv sync --extra gcp\nuv run --group gone pytest\nuv run --package gone pytest',
  },
};

describe.each(Object.entries(ECOSYSTEMS))('%s', (_name, { files, fine, stale }) => {
  test('reports the stale commands and no others', () => {
    const linesOf = (text: string) => text.split('\n').map((line) => line.trim());
    const text = ['```sh', ...linesOf(fine), ...linesOf(stale), '```'].join('\n');
    expect(staleLines(text, files)).toEqual(linesOf(stale));
  });
});

test.each([
  ['an include that is not there', 'make gone', { Makefile: 'include ../shared/rules.mk\nbuild:\n' }],
  ['a makefile that forwards every goal', 'make gone', { Makefile: '$(MAKECMDGOALS): _run\n_run:\n' }],
  ['rules made by a function', 'make gone-a', { Makefile: 'define rule\n$(1)-a:\nendef\n$(eval $(call rule,x))\n' }],
  ['a makefile that CMake writes', 'make test', { 'CMakeLists.txt': '', 'package.json': '{}' }],
  ['justfiles that import each other', 'just gone', { justfile: "import 'a.just'\n", 'a.just': "import 'justfile'\n" }],
  ['a Taskfile that includes itself', 'task a:gone', { 'Taskfile.yml': 'includes: { a: ./Taskfile.yml }' }],
  ['a variable that holds itself', 'make gone', { Makefile: 'A = $(B)$(B)\nB = $(A)$(A)\n$(A):\n' }],
  ['a repository of prose', 'npm run build', {}],
])('proves nothing from %s', (_about, command, files) => {
  expect(staleLines(`Run \`${command}\`.`, files)).toEqual([]);
});
