// The spellings that agents use every day, and the harmless calls that look like them.
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { answerTo } from '../../../src/runtime/hook/answer.js';
import { tryGit } from '../../../src/workspace/git.js';
import { commitAll, git, writeTree } from '../../support/tree.js';
import { guarded, lines } from './support.js';

test.each([
  [
    'make deploy',
    lines`
      make ENV=prod deploy
      make build deploy
      make -j4 -C infra test deploy V=1
      gmake -j 4 deploy
      make -j deploy
      make deploy ARGS=--dry-run
      [ -f nothing ] || make deploy
      [ -f .env ] && make deploy
      false && [ -f .env ] || make deploy`,
    lines`
      make -n deploy
      make deploy --dry-run
      make -Bn deploy
      make --just-print deploy
      make -C deploy build
      make -f deploy
      make TARGET=deploy
      make deploy-docs`,
  ],
  ['gradle publish', ['./gradlew clean :app:publish'], ['./gradlew build -x publish', './gradlew -m publish']],
  ['mvn deploy', ['./mvnw -Pprod -DskipTests clean deploy'], ['mvn -P deploy verify']],
  ['cargo publish', ['cargo +nightly publish'], ['cargo publish -n', 'cargo test -- cargo publish']],
  [
    'terraform apply',
    lines`
      aws-vault exec prod -- terraform apply
      aws-vault exec prod terraform apply
      doppler run -- terraform apply
      doppler run --command "terraform apply"
      op run --env-file=.env -- terraform apply
      infisical run --env=prod -- sh -c 'terraform apply'
      npx dotenv -e .env -- terraform apply
      pnpm dotenv -e .env terraform apply
      dotenv run -- terraform apply
      direnv exec . terraform apply
      sops exec-env secrets.yaml 'terraform apply'
      chamber exec app -- terraform apply
      ./scripts/with-secrets.sh -- terraform apply
      mise exec terraform@1 -- terraform apply
      nix develop -c terraform apply
      conda run -n ops terraform apply
      docker compose run --rm -e A=1 tools terraform apply
      kubectl exec tools -- terraform apply
      ssh ops 'cd infra && terraform apply'
      $(which terraform) apply`,
    lines`
      doppler run -- terraform plan
      doppler run -- echo terraform apply
      echo -- terraform apply
      git log -- terraform apply
      grep -r -- "terraform apply" .
      op item get "terraform apply"
      terraform apply -h`,
  ],
  [
    'git push origin main',
    lines`
      git push origin HEAD:main
      git push origin fix:refs/heads/main
      git push origin +main
      git push origin :main
      git push origin fix main
      git push
      git push -u origin HEAD
      git push origin "$(git branch --show-current)"
      git checkout -b fix && git switch main && git push`,
    lines`
      git push origin main:fix
      git push origin HEAD:fix
      git push fork main
      git push --tags
      git push -n origin main
      git push --dry-run origin HEAD:main
      git checkout -b fix && git push -u origin HEAD
      git switch -c fix; git push`,
  ],
  [
    'git push --force',
    ['git push origin +main', 'git push origin +HEAD:fix', 'git push --mirror'],
    ['git push -fn', 'git push -o -f', 'git push --force-with-lease origin fix'],
  ],
  [
    'git commit --no-verify',
    ['git commit -anm x', 'git commit -m --help -n', 'git -c a=b commit -n'],
    ['git commit -uno -m x', 'git commit -mnothing', 'git commit -m -n', 'git commit -am "--no-verify"'],
  ],
  [
    'kubectl delete',
    ['kubectl delete pod a --dry-run=none', 'kubectl --context prod -nweb delete pod a'],
    ['kubectl delete -h', 'kubectl delete pod a --dry-run=client -o yaml', 'kubectl -n delete get pods'],
  ],
  ['rails db:drop', ['bin/rails db:create db:drop', 'bundle exec rake db:drop'], ['rails db:migrate']],
  ['terraform destroy', ['terraform apply -destroy'], ['terraform plan -destroy']],
  ['helm uninstall', ['helm delete a'], ['helm list']],
  ['aws s3 rm', ['aws --profile a s3 rm s3://a'], ['aws s3 rm help', 'aws s3 rm s3://a --dryrun']],
  ['git branch -D', ['git branch --delete --force a'], ['git branch -d a']],
  ['git stash', ['git stash -u'], ['git stash list', 'git stash show -p']],
  ['prisma db push', ['bun prisma db push', 'npm run with-env -- prisma db push'], ['bun prisma generate']],
  ['deploy.sh', ['with-secrets -- ./deploy.sh'], ['shellcheck -- deploy.sh']],
  ['kubectl exec', ['kubectl exec a -- ls --help'], ['kubectl exec --help']],
  ['dropdb', ['dropdb -h localhost shop'], ['dropdb --version', 'dropdb -h', 'command -v dropdb']],
  ['npm publish', ['npm publish --dry-run=false'], ['npm publish --dry-run']],
  ['npm install', ['npm i left-pad'], ['pnpm i']],
  ['npm run deploy', ['npm run-script deploy', 'npm run deploy --dry-run'], ['npm run deploy -- --dry-run']],
  ['pnpm run deploy', ['pnpm deploy', 'pnpm --filter web run deploy', 'corepack pnpm deploy'], ['pnpm run build']],
  ['yarn deploy', ['yarn run deploy', 'yarn workspace web deploy'], ['yarn add deploy']],
  ['bun test', ['bun test a'], ['bun run test']],
  ['docker compose down -v', ['docker-compose -f a.yml down --volumes'], ['docker compose down']],
  ['python manage.py flush', ['./manage.py flush', 'uv run manage.py flush'], ['./manage.py check']],
])('under a guard on "%s"', (command, uses, harmless) => {
  const { root, passed, refused } = guarded([{ command }], { '.env': '' });
  git(root, 'checkout', '--quiet', '-B', 'main');
  expect({ passed: passed(uses), refused: refused(harmless) }).toEqual({ passed: [], refused: [] });
});

describe.each([{ path: 'db/gen/**' }, { path: 'db/gen/*.sql' }, { path: '**/gen/**', existingOnly: true }])(
  '%j',
  (guard) => {
    const setUp = () => {
      const repository = guarded([guard], {
        'db/gen/a.sql': 'first\n',
        'db/free.ts': 'free\n',
        'src/a.ts': 'old_name\n',
      });
      writeTree(repository.root, { 'db/gen/a.sql': 'old_name\n' });
      commitAll(repository.root);
      writeTree(repository.root, { 'src/a.ts': 'changed\n' });
      return repository;
    };

    test('git is refused on the guarded folder, and on one above it where a guarded file would change', () => {
      const { passed, refused } = setUp();
      const changing = lines`
      git checkout HEAD~1 -- db/gen
      git checkout HEAD~1 db/gen/
      git restore db/gen
      git restore --source=HEAD~1 db
      git checkout HEAD~1 -- .
      git checkout HEAD~1 -- '*.sql'
      git checkout -- 'db/gen/*'
      git -C src restore -s HEAD~1 :/db/gen
      git rm -r db/gen
      git mv db/gen db/old
      git stash push -- db/gen`;
      const harmless = lines`
      git restore .
      git checkout -- db
      git checkout HEAD -- .
      git checkout HEAD~1 -- src '*.ts'
      git checkout other
      git stash
      git stash push -m db/gen
      git log -- db/gen
      git rm -rn db/gen`;
      expect({ passed: passed(changing), refused: refused(harmless) }).toEqual({ passed: [], refused: [] });
    });

    test('a list of files is refused on its way to an editor just when it holds a guarded one', () => {
      const { passed, refused } = setUp();
      const edited = (lists: string[]) => lists.map((list) => `${list} | xargs sed -i s/a/b/`);
      const changing = [
        ...edited(lines`
        git ls-files
        git ls-files db
        git ls-files '*.sql'
        git grep -l old_name
        git diff --name-only HEAD~1
        grep -rl old_name .
        grep -rl 'nothing\|old_name' db
        grep -rl anything db/gen
        rg -l 'old_(name|id)'
        rg --files db | sort | head -n 9
        fd -e sql
        grep -rn old_name db | cut -d: -f1 | sort -u
        git grep -l old_name -- '*.sql'
        git ls-tree -r --name-only HEAD db
        find db -name '*.ts' -o -name '*.sql'
        find . -type f -mtime -1
        find db -type f | grep sql
        git ls-files | xargs grep -l old_name
        cd db/gen && ls`),
        'ls db/gen | xargs -I{} perl -pi -e s/a/b/ db/gen/{}',
        'while read f; do sed -i s/a/b/ $f; done < <(find db -type f)',
        'git ls-files -z db | xargs -0 sd a b',
        'sed -i s/a/b/ $(grep -rl old_name db)',
        'for f in $(git ls-files db); do sed -i s/a/b/ "$f"; done',
        'rg -l old_name | while read -r f; do sed -i "" s/a/b/ "./$f"; done',
      ];
      const harmless = edited(lines`
      git ls-files src
      git ls-files '*.ts'
      git ls-files db ':!db/gen'
      git ls-files db | grep -v gen/
      git diff --name-only
      grep -rl free .
      grep -rl old_name . --include='*.ts'
      grep -rl old_name . --exclude-dir=gen
      rg -l old_name -g '!db/gen/**'
      rg -l old_name -t ts
      fd -e ts
      find . \( -name '*.ts' -o -name '*.tsx' \) -mtime -1
      find db -path db/gen -prune -o -type f -print`);
      expect({ passed: passed(changing), refused: refused(harmless) }).toEqual({ passed: [], refused: [] });
    });
  },
);

test('a file is not changed by a copy that leaves it alone', () => {
  const { refused } = guarded([{ path: '.env' }, { path: '.env.new' }], { '.env': '', '.env.example': '' });
  const changing = lines`
    cp .env.example .env
    cp -n .env.example .env.new
    mv -n .env .env.example
    [ -f .env ] && cp .env.example .env
    [ -f .env.new ] || cp .env.example .env.new
    if [ -f .env ]; then rm .env; fi`;
  const harmless = lines`
    cp -n .env.example .env
    npm ci && [ ! -f .env ] && cp .env.example .env
    rsync --ignore-existing .env.example .env
    find . -type d -exec chmod 755 {} +
    cp --update=none .env.example .env
    [ -f .env ] || cp .env.example .env
    cd . && test ! -e .env && cp .env.example .env
    if [[ ! -f .env ]]; then cp .env.example .env; fi
    cp .env "$(mktemp -d)/.env"`;
  expect(refused([...changing, ...harmless])).toEqual(changing);
});

test('one side of a merge conflict may be taken in a guarded file', () => {
  const { root, refused } = guarded([{ path: 'yarn.lock' }], { 'yarn.lock': 'base\n' });
  const commitOn = (branch: string, start: string) => {
    git(root, 'checkout', '--quiet', '-b', branch, start);
    commitAll(writeTree(root, { 'yarn.lock': `${branch}\n` }));
  };
  commitOn('theirs', 'HEAD');
  commitOn('ours', 'HEAD~1');
  const fromBranch = ['git checkout theirs -- yarn.lock', 'git restore --source theirs yarn.lock'];
  expect(refused(fromBranch)).toEqual(fromBranch);
  spawnSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', 'merge', 'theirs'], { cwd: root });
  const sides = ['git checkout --theirs yarn.lock', 'git checkout --ours -- .', 'git restore --ours yarn.lock'];
  expect(refused([...sides, ...fromBranch, 'echo > yarn.lock'])).toEqual(['echo > yarn.lock']);
});

test('code on the command line is refused when it plainly writes a guarded file', () => {
  const changing = lines`
    python3 -c "open('gen/a', 'w').write('x')"
    python3 - <<'END'⏎p = 'gen/a'⏎s = open(p).read()⏎open(p, 'w').write(s)⏎END
    uv run python -c 'from pathlib import Path; p = Path("gen/a"); p.write_text("x")'
    node -e "require('fs').writeFileSync('gen/a', 'x')"`;
  const harmless = lines`
    python3 -c "open('out', 'w').write(open('gen/a').read())"
    python3 - <<'END'⏎p = 'gen/a'⏎s = open(p).read()⏎p = 'out'⏎open(p, 'w').write(s)⏎END
    node -p "require('fs').readFileSync('gen/a', 'utf8')"`;
  expect(guarded([{ path: 'gen/**' }], { 'gen/a': '' }).refused([...changing, ...harmless])).toEqual(changing);
});

describe('a call that cannot be followed', () => {
  const setUp = () => guarded([{ path: 'gen/**', reason: 'Run make' }, { command: 'terraform apply' }]);

  test('is refused with the cause when it names something guarded', () => {
    const { root, shell, call } = setUp();
    const loops = `${'for a in 1 2 3 4 5 6 7 8 9; do '.repeat(8)}true${'; done'.repeat(8)}`;
    expect(shell(`${loops}; terraform apply`)).toMatch(/too many steps.*terraform apply/);
    expect(shell('echo "a; rm gen/a')).toMatch(/cannot be followed.*gen\/\*\*.*Run make/);
    expect(shell('rm "$UNSET/gen/a"')).toContain('known only once it runs');
    expect(call('Write', { where: `${root}/gen/a` })).toContain('unknown form');
    const cutOff = '{"tool_name":"Write","tool_input":{"file_path":"C:\\\\shop\\\\gen\\\\a","content":"';
    const { stdout } = answerTo('claude', cutOff, { root, cwd: root, git: tryGit, user: { home: root, env: {} } });
    expect(stdout).toMatch(/"deny".*JSON/);
  });

  test('in time is refused before the agent gives up on the hook', () => {
    const { root } = guarded([{ path: 'gen/**', existingOnly: true }], { 'gen/a': '' });
    const json = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'rm -r gen' } });
    const surroundings = { root, cwd: root, git: tryGit, user: { home: root, env: {} }, timeLimitMs: 0 };
    expect(answerTo('claude', json, surroundings).stdout).toMatch(/"deny".*too long/);
  });

  test('passes otherwise', () => {
    const { refused, call } = setUp();
    expect(refused(['echo "a; rm src/a', 'rm "$UNSET/a"', 'cat "$UNSET/gen/a"'])).toEqual([]);
    expect(call('Write', { where: 'generator.ts' })).toBeUndefined();
    expect(call('PowerShell', { command: '(Get-Content gen\\a).Length' })).toBeUndefined();
  });
});

test.each([
  ['Monitor', { command: 'rm gen/a' }],
  ['control_pwsh_process', { command: 'Remove-Item gen\\a' }],
  ['smart_relocate', { sourcePath: 'gen/a', destinationPath: 'a' }],
  ['smart_relocate', { sourcePath: 'a', destinationPath: 'gen/a' }],
  ['semantic_rename', { path: 'gen/a', oldName: 'a', newName: 'b' }],
  ['run_in_terminal', { command: 'rm gen/a' }],
  ['create_and_run_task', { task: { command: 'rm', args: ['gen/a'] } }],
  ['create_file', { filePath: 'gen/a' }],
  ['apply_patch', { input: '*** Begin Patch\n*** Delete File: gen/a\n*** End Patch' }],
  ['multi_replace_string_in_file', { replacements: [{ filePath: 'a' }, { filePath: 'gen/a' }] }],
])('the tool %s is judged', (tool, input) => {
  const { call } = guarded([{ path: 'gen/**' }]);
  expect(call(tool, input)).toContain('gen/a must not be changed');
  expect(call(tool, JSON.parse(JSON.stringify(input).replaceAll('gen', 'src')))).toBeUndefined();
});
