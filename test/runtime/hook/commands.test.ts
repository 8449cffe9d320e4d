import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandMatcher, wordsOfCommand } from '../../../src/runtime/hook/command-pattern.js';
import { guarded, lines } from './support.js';

test('a guarded command is refused however it is wrapped', () => {
  const commands = lines`
    terraform apply
    terraform   apply -auto-approve plan.out
    terraform -chdir=infra apply
    /usr/local/bin/terraform "apply"
    ./terraform.exe apply
    terra\form ap'ply'
    terraform \⏎ apply
    cd infra && terraform init && terraform apply
    terraform plan; terraform apply > log 2>&1 &
    yes | terraform apply
    TF_LOG=debug terraform apply
    env -u A B=1 terraform apply
    sudo -E time nohup timeout 10m terraform apply
    time terraform apply
    ! terraform apply
    command terraform apply
    sh -c "terraform apply"
    zsh -ic 'cd infra && A=1 bash -c "terraform apply"'
    printf '%s\n' 'terraform apply' | bash
    sh <<< "terraform apply"
    eval terraform apply
    out=$(terraform apply)
    cat <<END⏎$(terraform apply)⏎END
    diff <(terraform apply) old
    TF=terraform; $TF apply
    step="terraform apply"; $step
    for step in plan apply; do terraform $step; done
    while true; do terraform apply; done
    echo apply | xargs terraform
    find . -name main.tf -execdir terraform apply \;
    mise exec -- terraform apply
    uv run --project infra terraform apply
    pnpm -C infra exec terraform apply
    npx --yes terraform@1 apply
    pwsh -Command "terraform apply"
  `;
  expect(guarded([{ command: 'terraform apply' }]).passed(commands)).toEqual([]);
});

test('its words elsewhere are left alone', () => {
  const commands = lines`
    terraform plan
    terraform plan -out apply
    terraform workspace select apply
    terraform apply-all
    terraform apply -help
    terraform plan && echo apply
    myterraform apply
    kubectl apply -f terraform
    echo terraform apply
    echo "then run: terraform apply" > README.md
    grep -rn "terraform apply" docs
    git commit -m "terraform apply"
    git commit -m "$(cat <<'END'⏎Explain⏎terraform apply⏎END⏎)"
    sh -c 'echo terraform apply'
    python -c 'print("terraform apply")'
    which terraform apply
    ls # terraform apply
  `;
  expect(guarded([{ command: 'terraform apply' }]).refused(commands)).toEqual([]);
});

test.each([
  ['git push', ['git -C app push', 'git -c a=b --no-pager push origin'], ['git stash push', 'git --no-pager log push']],
  ['git push --force', ['git push origin main --force', 'git push -uf'], ['git push', 'git push --force-with-lease']],
  ['git push origin main', ['git push -u origin main'], ['git push origin main2', 'git push origin fix']],
  ['rm -rf', ['rm -fr a', 'rm -R -f a', 'rm --force --recursive a'], ['rm -r a', 'rm -f a']],
  [
    'kubectl delete -n prod',
    ['kubectl -n prod delete pod a', 'kubectl delete pod a -n=prod'],
    ['kubectl delete -n dev'],
  ],
  ['npm publish *', ['npm publish', 'npm -w a publish --tag b'], ['npm run publish', 'npm -s run publish']],
  ['npm run deploy:*', ['npm run deploy:prod'], ['npm run deploy', 'npm run build']],
  ['python manage.py flush', ['python3.12 ./manage.py flush'], ['python manage.py check']],
  ['dropdb', ['dropdb', 'dropdb shop'], ['createdb dropdb']],
])('%s', (command, uses, others) => {
  const matches = commandMatcher(command);
  expect([...uses, ...others].filter((line) => matches(line.split(' ')))).toEqual(uses);
});

test('a script is guarded at its own path', () => {
  const { refused } = guarded([{ command: './scripts/deploy.sh' }], { 'scripts/deploy.sh': '', 'docs/deploy.sh': '' });
  const uses = [
    'scripts/deploy.sh',
    'bash -e scripts/deploy.sh prod',
    'cd scripts && ./deploy.sh',
    '. scripts/deploy.sh',
  ];
  expect(refused([...uses, 'docs/deploy.sh', 'cat scripts/deploy.sh'])).toEqual(uses);
});

test.each(['a && b', 'a | b', 'a > b', 'A=1 a', 'a $B', 'a "b', '# a'])('%s cannot be a guard', (command) => {
  expect(() => wordsOfCommand(command)).toThrow('give one program and its arguments');
});

test('any text gets a verdict', () => {
  const { shell } = guarded([{ command: 'terraform apply' }, { path: 'gen/**' }]);
  const pieces = [
    ...' \n;|&<>(){}[]$`"\'\\*~=-/.#',
    ...'rm cp mv ln cd sh -c eval find xargs git patch tar for in do done a'.split(' '),
  ];
  const text = fc
    .array(fc.constantFrom(...pieces, ...Array(15).fill(' ')), { maxLength: 30 })
    .map((all) => all.join(''));
  fc.assert(
    fc.property(text, (command) => void expect(() => shell(command)).not.toThrow()),
    { numRuns: 1000 },
  );
});
