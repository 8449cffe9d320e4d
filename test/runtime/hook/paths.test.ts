import { execFileSync, spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { git, writeTree } from '../../support/tree.js';
import { guarded, lines } from './support.js';

const DIFF = 'diff --git a/db/gen/a.sql b/db/gen/a.sql\n--- a/db/gen/a.sql\n+++ b/db/gen/a.sql\n@@ -1 +1 @@\n-a\n+b\n';
const TREE = {
  'db/gen/a.sql': 'a\n',
  'db/gen/deep/b.sql': 'b\n',
  'db/generator.ts': '',
  'db/gen2/a.sql': '',
  'src/a.ts': 'a\n',
  'src/gen/a.sql': '',
  'copy/gen/a.sql': '',
  'guarded.diff': DIFF,
  'free.diff': DIFF.replaceAll('db/gen/a.sql', 'src/a.ts'),
  shortcut: { symlink: 'db/gen' },
  deep: { symlink: 'db/gen/deep' },
  'alias.sql': { symlink: 'db/gen/a.sql' },
  'dangling.sql': { symlink: 'db/gen/new.sql' },
};
const setUp = () => guarded([{ path: 'db/gen/**', reason: 'Run make' }], TREE);

describe('a shell line', () => {
  test('is refused when it changes a guarded file', () => {
    const commands = lines`
      echo x > db/gen/a.sql
      echo x>>db/gen/new.sql
      true 2> db/gen/log
      make &> db/gen/log
      : >| db/gen/a.sql
      > db/gen/a.sql
      { echo a; echo b; } > db/gen/a.sql
      cat > db/gen/a.sql <<'END'⏎text⏎END
      echo x | tee -a src/a.ts db/gen/a.sql
      rm db/gen/a.sql
      rm -rf db/gen
      rm -rf db/gen/
      rm -rf db
      rm -rf .
      rm -rf ./*
      rm -- "db/gen/a.sql"
      rm db/g'e'n/a\.sql
      rm db/*/a.sql
      rm db/{x,gen}/a.sql
      /bin/rm db/gen/a.sql
      \rm db/gen/a.sql
      mv db/gen/a.sql src/
      mv src/a.ts db/gen
      mv -t db/gen src/a.ts
      mv db old
      cp src/a.ts db/gen/
      cp -r copy/gen db
      cp -r copy/. db
      rsync -a copy/ db
      install -m 644 src/a.ts db/gen/a.sql
      ln -sf ../../src/a.ts db/gen/a.sql
      touch db/gen/new.sql
      truncate -s 0 db/gen/a.sql
      chmod -x db/gen/a.sql
      chmod -R 600 db
      dd if=src/a.ts of=db/gen/a.sql
      sed -i s/a/b/ db/gen/a.sql
      sed -i '' -e s/a/b/ db/gen/a.sql
      sed -Ei.bak s/a/b/ src/a.ts db/gen/a.sql
      sed --in-place=.bak --expression s/a/b/ db/gen/a.sql
      perl -pi -e s/a/b/ db/gen/a.sql
      awk -i inplace '{print}' db/gen/a.sql
      sort -o db/gen/a.sql src/a.ts
      tar xzf a.tgz -C db/gen
      unzip a.zip -d db/gen
      npx prettier --write db/gen/a.sql
      git rm db/gen/a.sql
      git -C db mv gen/a.sql b.sql
      git checkout HEAD~1 -- db/gen/a.sql
      git restore --source HEAD~1 db/gen
      git apply guarded.diff
      git apply <<'END'⏎--- a/db/gen/a.sql⏎+++ b/db/gen/a.sql⏎END
      cat guarded.diff | git apply -
      patch -p1 < guarded.diff
      patch db/gen/a.sql free.diff
      cat > x.diff <<END⏎--- a/db/gen/a.sql⏎+++ /dev/null⏎END⏎patch -p1 -i x.diff
      apply_patch <<'END'⏎*** Begin Patch⏎*** Delete File: db/gen/a.sql⏎*** End Patch⏎END
      cd db && apply_patch '*** Begin Patch⏎*** Update File: x⏎*** Move to: gen/x⏎*** End Patch'
      true && false || rm db/gen/a.sql
      A=1 B=2 rm db/gen/a.sql
      env -i A=1 sudo -u me timeout 5 nice -n 1 rm db/gen/a.sql
      sh -c 'echo x > db/gen/a.sql'
      bash -lc "cd db; sh -c 'rm gen/a.sql'"
      bash -euo pipefail -c 'rm "$1"' _ db/gen/a.sql
      bash <<END⏎rm db/gen/a.sql⏎END
      echo 'rm db/gen/a.sql' | sh
      eval "rm db/gen/a.sql"
      echo $(rm db/gen/a.sql)
      echo "\`rm db/gen/a.sql\`"
      [[ -n $(rm db/gen/a.sql) ]]
      if true; then rm db/gen/a.sql; fi
      case x in x) rm db/gen/a.sql;; esac
      clean() { rm "$@"; }; clean src/a.ts db/gen/a.sql
      cd db/gen && rm a.sql
      cd db; cd gen; rm *
      cd db/gen/deep && cd .. && touch x
      pushd db/gen; pushd ../../src; popd; touch x
      cd "$(git rev-parse --show-toplevel)/db" && rm gen/a.sql
      D=db/gen; rm $D/a.sql
      export D=db; echo x > "\${D}/gen/a.sql"
      rm "\${NOT_SET:-db/gen}/a.sql"
      rm $PWD/db/gen/a.sql
      rm ~/db/gen/a.sql
      echo x > "db/gen/$(date +%s).sql"
      for f in db/gen/*.sql; do sed -i s/a/b/ "$f"; done
      find db/gen -type f -delete
      find . -name 'b.*' -exec rm {} +
      find db -name gen -type d -exec rm -rf {} \;
      find db/gen -mtime +3 -delete
      find db -name '*.sql' -print0 | xargs -0 sed -i s/a/b/
      find db -name b.sql | while read -r f; do rm "$f"; done
      grep -rl a db/gen | xargs -I{} sed -i s/a/b/ {}
      ls db/gen/*.sql | xargs rm
      rm src/../db/gen/a.sql
      rm ./db//gen/./a.sql
      echo x > shortcut/a.sql
      echo x > alias.sql
      echo x > dangling.sql
      rm shortcut/a.sql
      rm -rf shortcut/
      rm deep/../a.sql
      cd shortcut && rm a.sql
      rm db/gen/a.sql; if then
    `;
    expect(setUp().passed(commands)).toEqual([]);
  });

  test('is left alone when it only reads them, or changes others', () => {
    const commands = lines`
      cat db/gen/a.sql
      cat db/gen/a.sql > src/copy.sql
      wc -l < db/gen/a.sql 2>&1 >/dev/null
      cd db/gen && ls -la 2>&1 >&2 && cat a.sql 2>/dev/null
      cd db/gen && sed -i s/a/b/ ../../src/a.ts
      cd db/gen && chmod +x ../../src/a.ts && truncate -s 0 ../../src/a.ts
      cd db/gen && curl -o - localhost | tee
      cd db/gen && echo x > "$ELSEWHERE/a" && cat a.sql | tee >(wc -l)
      cd db/gen && git checkout main && git checkout -b new && git status
      cd db/gen && cd "$ELSEWHERE" && rm a.sql
      sed -n 1,5p db/gen/a.sql
      sed s/a/b/ db/gen/a.sql > src/a.ts
      sed -i 's#db/gen/a.sql#x#' src/a.ts
      sed -i -f db/gen/a.sql src/a.ts
      perl -ne print db/gen/a.sql
      awk '$1 > 2' db/gen/a.sql
      grep -ri "rm db/gen/a.sql" .
      cp db/gen/a.sql src/
      cp -r db/gen src/backup
      cp src/a.ts db/
      cp src/a.ts .
      cp -r src db
      cp -r "$ELSEWHERE" db
      mv src/a.ts db
      rsync -a db/gen/ copy
      ln -s db/gen/a.sql another
      touch -r db/gen/a.sql src/a.ts
      dd if=db/gen/a.sql of=src/a.ts
      tar czf a.tgz db/gen
      tar xzf a.tgz
      diff db/gen/a.sql src/a.ts
      mkdir -p db/gen
      rm db/generator.ts
      rm -rf db/gen2 src/gen copy
      rm -f db/*.ts
      rm shortcut alias.sql
      rm -rf shortcut
      rm db/gen/../generator.ts
      rm 'db/*/a.sql'
      echo "rm db/gen/a.sql"
      echo 'x > db/gen/a.sql'
      echo '$(rm db/gen/a.sql)'
      true # rm db/gen/a.sql
      cat > notes.md <<'END'⏎rm db/gen/a.sql⏎$(rm db/gen/a.sql)⏎END
      cat > notes.md <<END⏎*** Begin Patch⏎*** Add File: db/gen/x⏎END
      git add db/gen && git commit -m "rm db/gen/a.sql"
      git diff -- db/gen; git log -p db/gen
      git restore --staged db/gen/a.sql
      git rm --cached db/gen/a.sql
      git apply free.diff
      git apply --check guarded.diff
      patch --dry-run -p1 < guarded.diff
      (cd db/gen && ls); rm a.sql
      cd db/gen; cd -; rm a.sql
      cd db/gen | true; rm a.sql
      D=db/gen true; rm "$D/a.sql"
      unused() { rm db/gen/a.sql; }
      find db/gen -name '*.sql'
      find db -name '*.sql' -exec cat {} \;
      find db/gen -type f -exec cp {} copy \;
      find . -name '*.pyc' -delete
      find . -name '*.sql' -not -path './db/gen/*' -delete
      find db -maxdepth 1 -type f -delete
      find db/gen | xargs grep a
      npx prettier --write .
      npx prettier --check db/gen/a.sql
      make generate
      bash -n -c 'rm db/gen/a.sql'
      command -v rm db/gen/a.sql
    `;
    expect(setUp().refused(commands)).toEqual([]);
  });

  test.skipIf(process.platform === 'win32')('is refused just when a real shell would change a guarded file', () => {
    const { root, shell } = setUp();
    const file = fc.constantFrom(
      ...['db/gen/a.sql', 'db/gen2/a.sql', 'src/a.ts', 'shortcut/a.sql', 'deep/../a.sql', 'src/../db/gen/a.sql'],
    );
    const spelling = fc.constantFrom('%', './%', '"%"', "'%'", '"$PWD"/%');
    const action = fc.constantFrom('cat %', 'rm %', 'echo x >> %', 'cp % out', 'cp free.diff %', 'mv % out', 'echo %');
    const frame = fc.constantFrom('%', 'true && %', '(%)', 'A=1 %', 'if true; then %; fi', 'x=$(%)', '# %', ': | %');
    const line = fc
      .tuple(frame, action, spelling, file)
      .map((parts) => parts.reduce((all, part) => all.replace('%', () => part)));
    fc.assert(
      fc.property(line, (command) => {
        const isRefused = shell(command) !== undefined;
        spawnSync('sh', ['-c', command], { cwd: root, env: { PATH: process.env.PATH, PWD: root } });
        expect(isRefused).toBe(git(root, 'status', '--porcelain', 'db/gen') !== '');
        execFileSync('git', ['checkout', '--quiet', '.'], { cwd: root });
      }),
    );
  });

  test('in PowerShell is judged too', () => {
    const { call } = setUp();
    const isRefused = (command: string) => call('powershell', { command }) !== undefined;
    const changing = lines`
      Set-Content -Path db\gen\a.sql -Value x
      "x" | Out-File -Append .\db\gen\a.sql
      Remove-Item -Recurse -Force db\gen
      Copy-Item src\a.ts -Destination db\gen
      Move-Item db\gen\a.sql src
      New-Item -ItemType File -Path db\gen -Name x.sql
      Set-Location db; echo x > gen\a.sql
      cmd /c del /f db\gen\a.sql
    `;
    const harmless = lines`
      Get-Content db\gen\a.sql | Set-Content src\a.ts
      Copy-Item db\gen\a.sql src
      Set-Content src\a.ts db\gen\a.sql
    `;
    expect([...changing, ...harmless].filter(isRefused)).toEqual(changing);
  });

  test('that cannot be followed passes with a warning if it names nothing guarded', () => {
    const loops = `${'for a in 1 2 3 4 5 6 7 8 9; do '.repeat(8)}true${'; done'.repeat(8)}`;
    expect(() => setUp().shell(loops)).toThrow('could not judge this call: the command takes too many steps');
  });
});

describe('an edit', () => {
  test('is refused with the file, the guard and its reason', () => {
    const { root, call } = setUp();
    expect(call('Edit', { file_path: `${root}/db/gen/a.sql` })).toBe(
      'Refused by an agentbrief guard: db/gen/a.sql must not be changed (db/gen/**). Reason: Run make. ' +
        'Do not look for another way; if it is needed, ask the user.',
    );
  });

  test('is followed through links and "..", from any folder', () => {
    const { root, call } = setUp();
    const isRefused = (path: string) => call('Write', { file_path: path }, `${root}/src`) !== undefined;
    const names = ['../db/gen/x', '../shortcut/x', '../alias.sql', '../dangling.sql', '../none/../db/gen/x'];
    expect([...names, 'gen/a.sql', 'db/gen/a.sql', '../db/gen2/a.sql', '../../db/gen/a.sql'].filter(isRefused)).toEqual(
      names,
    );
  });

  test('is not judged by its content, and a read not at all', () => {
    const { call } = setUp();
    expect(call('Write', { file_path: 'a.md', content: '*** Begin Patch\n*** Add File: db/gen/x' })).toBeUndefined();
    expect(call('Read', { file_path: 'db/gen/a.sql' })).toBeUndefined();
  });

  test('is judged in a work tree inside the repository', () => {
    const { root, call } = setUp();
    git(root, 'worktree', 'add', '--quiet', '.claude/worktrees/a');
    expect(call('Write', { file_path: 'db/gen/x' }, `${root}/.claude/worktrees/a`)).toContain('db/gen/x');
  });

  test('is refused at the real place of a guarded link', () => {
    const { call } = guarded([{ path: 'shortcut/**' }], TREE);
    expect(call('Write', { file_path: 'db/gen/x' })).toBeDefined();
  });
});

test('a glob for any depth spares the clearing of folders that git ignores', () => {
  const tree = {
    '.gitignore': 'build\n*.tfstate\n',
    'a/x.tfstate': '',
    'b/x.tf': '',
    'build/x.tfstate': '',
    'node_modules/m/x.tfstate': '',
  };
  const { refused } = guarded([{ path: '**/*.tfstate' }], tree);
  const commands = ['rm -r a', 'rm a/*', 'touch y.tfstate', 'git clean -fdx'];
  expect(
    refused([
      ...commands,
      'rm -r b',
      'git clean -fd',
      'git clean -fdx b',
      'rm -rf build node_modules',
      'cp a/x.tfstate x.bak',
    ]),
  ).toEqual(commands);
});

test('a guard for existing files lets a new one be added and edited until it is committed', () => {
  const { root, refused, call } = guarded([{ path: 'm/**', existingOnly: true }], {
    'm/1.sql': '',
    'new/4.sql': '',
    'a.sql': '',
    '.gitignore': '*.db',
  });
  writeTree(root, { 'm/2.sql': '', 'm/local.db': '' });
  const old = [
    'echo >> m/1.sql',
    'rm -r m',
    'mv m/1.sql m/3.sql',
    'cp a.sql m/1.sql',
    'rm m/*.sql',
    'rm m/local.db',
    'grep -rl a m | xargs sed -i s/a/b/',
    'find m -mtime +1 -delete',
  ];
  const added = [
    'echo > m/3.sql',
    'cp a.sql m/',
    'cp m/1.sql m/3.sql',
    'echo >> m/2.sql',
    'rm m/2.sql',
    'touch m/new/1.sql',
    'touch m/$(date +%s).sql',
    'find new -mtime -1 -exec cp {} m +',
  ];
  expect(refused([...old, ...added])).toEqual(old);
  expect(call('Write', { file_path: 'm/1.sql' })).toContain('you may add a new file');
});
