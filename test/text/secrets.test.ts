import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findSecrets, maskSecrets } from '../../src/text/secrets.js';
import { GITHUB_TOKEN, noise } from '../support/keys.js';

const hex = (length: number) => noise(length, '0123456789abcdef');
const [PASSWORD, KEY] = ['Vk7qLz92mXw4Rt', 'H7gT2kPq9Zx4Lm8Vb3Nw'];
const found = (text: string) => findSecrets(text).map(({ kind, start, end }) => [kind, text.slice(start, end)]);

test.each([
  ['GitHub token', GITHUB_TOKEN],
  ['GitHub token', `github_pat_${noise(22)}_${noise(59)}`],
  ['GitLab token', `glpat-${noise(20)}`],
  ['AWS access key', `AKIA${noise(16, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567')}`],
  ['Anthropic key', `sk-ant-api03-${noise(40)}_${noise(50)}-AA`],
  ['OpenAI key', `sk-proj-${noise(120)}`],
  ['API key', `sk-${noise(48)}`],
  ['Google API key', `AIza${noise(35)}`],
  ['Stripe key', `sk_live_${noise(24)}`],
  ['Slack token', `xoxb-${noise(12, '0123456789')}-${noise(13, '0123456789')}-${noise(24)}`],
  ['npm token', `npm_${noise(36)}`],
  ['Hugging Face token', `hf_${noise(34)}`],
  ['SendGrid key', `SG.${noise(22)}.${noise(43)}`],
  ['DigitalOcean token', `dop_v1_${hex(64)}`],
  ['JSON web token', `eyJ${noise(33)}.eyJ${noise(70)}.${noise(43)}`],
])('finds a %s wherever it stands', (kind, key) => {
  for (const text of [key, `TOKEN=${key}`, `use \`${key}\`.`, `-${key}`, `"a\\n${key}"`, `密钥${key}。`]) {
    expect(found(text)).toEqual([[kind, key]]);
  }
});

test.each([
  ['postgres://app:', noise(14), '@db.example.com:5432/app'],
  ['redis://:', noise(12), '@localhost'],
  ['mongodb+srv://app:', 'W1nter@Rain', '@cluster.acme.net/db'],
  ['amqp://app:', 'marmalade', '@mq.acme.net'],
  ['AWS_SECRET_ACCESS_KEY=', `${noise(20)}/${noise(19)}`, '\n'],
  ['export DB_PASSWORD="', 'Tr0ub4dor&3', '"'],
  ['DB_PASS=', 'Winter2026!', ' # staging'],
  ['The admin password is `', 'k9!mPq2vLx', '`.'],
  ['| Password | `', 'k9!mPq2vLx', '` |'],
  ['API key: ', noise(32), ''],
  ['curl -s -u admin:', 'k9mPq2vLx', ' https://a.dev'],
  ['mysql -u root -p', 'k9mPq2vLx', ' shop'],
  ['SECRET_KEY=', 'k9!mPq2vLx#8f', ''],
  ['postgres://admin:', 'SuperSecret42', '@db.acme.net/app'],
  ['JWT_SECRET=', hex(32), ''],
  ['{"apiKey": "', noise(32), '"}'],
  ['**Password:** `', 'k9!mPq2vLx', '`'],
  ['Server=db;User Id=sa;Password=', noise(12), ';Encrypt=true'],
  ['AccountName=a;AccountKey=', `${noise(86)}==`, ';'],
  ['https://a.dev/?access_token=', noise(32), '&page=2'],
  ['-H "Authorization: Bearer ', noise(40), '"'],
  ['Authorization: token ', hex(40), ''],
  ['{"Proxy-Authorization": "ApiKey ', KEY, '"}'],
  ['authorization: ', KEY, ''],
  ['Authorization: Basic ', btoa('user:winter-garden'), ''],
  ['password (sensitive): ', PASSWORD, ''],
  ['**API key** [staging]: `', KEY, '`'],
  ['setPassword("', PASSWORD, '")'],
  ['Set-Cookie: theme=dark; sessionid=', KEY, '; Path=/'],
  ['- name: DB_PASSWORD\r\n  value: ', PASSWORD, '\r\n'],
  ['- value: ', PASSWORD, '\n  name: DB_PASSWORD'],
  ['{"name":"DB_PASSWORD","value":"', PASSWORD, '"}'],
  ['{"value":"', PASSWORD, '","name":"DB_PASSWORD"}'],
  ['"Name": "/prod/db/password",\n"Type": "SecureString",\n"Value": "', PASSWORD, '"'],
  ['ParameterKey=DbPassword,ParameterValue=', PASSWORD, ''],
  ['variable "api_token" {\n  type    = string\n  default = "', KEY, '"\n}'],
  ['<add key="ApiKey" value="', KEY, '" />'],
  ['<key>Password</key>\n<string>', PASSWORD, '</string>'],
  ['<password>', PASSWORD, '</password>'],
  ['<wsse:Password Type="text">\n  ', 'Winter2026!', '\n</wsse:Password>'],
  ['<clientSecret><![CDATA[', KEY, ']]></clientSecret>'],
  ['DB_PASSWORD    ', PASSWORD, '\nDB_USER        app'],
  ['api_token\t', PASSWORD, ''],
  ['| DB_PASSWORD | ', 'Winter2026!', ' |'],
  ['│ STRIPE_KEY │ ', KEY, ' │'],
  ['DB_PASSWORD,', PASSWORD, ''],
  ['DB_PASSWORD_PROD=', PASSWORD, ''],
  ['<entry key="db.password">', PASSWORD, '</entry>'],
  ['<name>db.password</name>\n<value>', PASSWORD, '</value>'],
  ['{\\"password\\":\\"', PASSWORD, '\\"}'],
  ['API_TOKEN   ', 'kQmZpLwXnRtYvBdGhJcF', ''],
  ['tool --client-secret ', 'Xy9#mK2$pL5q', ''],
  ['tool --auth ', KEY, ''],
  ['ENV JWT_SECRET ', hex(32), ''],
  ['machine a.dev login kim password ', PASSWORD, ''],
  ["define('DB_PASSWORD', '", PASSWORD, "');"],
  ['USER   PASSWORD         ROLE\nkim    ', PASSWORD, '   admin'],
  ['| User | Password |\n|---|---|\n| kim | `', PASSWORD, '` |'],
  ['DB_PASSWORD\n', PASSWORD, '\n'],
  ['password: >-\n  ', PASSWORD, ''],
  ['tool --token ', KEY, ' --verbose'],
  ['tool --db-password "', 'hunter2024x', '"'],
  ['tool --api-key \\\n  ', KEY, ''],
  ['["--token", "', KEY, '"]'],
  ['docker login -u kim -p ', PASSWORD, ' a.dev'],
])('masks only the value after %s', (before, value, after) => {
  expect(maskSecrets(before + value + after)).toBe(`${before}[masked]${after}`);
});

test.each([
  'API_KEY=<your-key> GH_TOKEN=$GH_TOKEN',
  `postgres://app:$\{DB_PASSWORD}@localhost/app`,
  'postgres://postgres:postgres@localhost:5432/app',
  'postgres://user:password@db.acme.net/app',
  'mysql://root:rootpass123@127.0.0.1/app',
  'https://oauth2:YOUR_TOKEN@gitlab.com/a.git',
  'http://localhost:3000?email=kim@acme.net',
  `ghp_${'x'.repeat(36)}`,
  `ghp_${'1234567890'}abcdefghijklmnopqrstuvwxyz`,
  `AKIA${'IOSFODNN7'}EXAMPLE`,
  'xoxb-your-bot-token-here',
  'sk-ant-api03-your-api-key-goes-right-here',
  'ANTHROPIC_API_KEY=sk-ant-...',
  'SECRET_KEY=change-me-in-production-2024',
  'PASSWORD=password123',
  '{"password": "DockerTest1!"}',
  'COOKIE_SECRET=generate-a-random-32-char-string',
  '--- PASS: Run2/Initialize',
  `Authorization: Bearer ${noise(30)}...`,
  `-----BEGIN PRIVATE KEY-----\\n${noise(50)}...`,
  'password: z.string().min(8)',
  'token = os.environ["GITHUB_TOKEN"]',
  'const apiKey = process.env.OPENAI_API_KEY_V2',
  'PRIVATE_KEY=./certs/server2024.pem',
  'Password: required, bcrypt-hashed',
  '| Password | `Argon2id` |',
  'The password is base64-encoded',
  'The cache key is `a1b2c3d4e5f6a7b8c9d0`.',
  'curl -u admin:password123 https://a.dev',
  'postgres://admin:SuperSecret42@db.example.com/app',
  'PWD=/srv/app2/current',
  `cache_key: ${hex(40)}`,
  `PUBLIC_KEY=${noise(44)}`,
  `The fork starts at commit ${hex(40)}.`,
  `task-${noise(40)}`,
  'Basic authentication/authorization',
  'tool --token $GH_TOKEN --password <password> --key-file id_ed25519',
  'docker build --secret id=npmrc2,src=.npmrc .',
  '- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: db-k8s-v2',
  `- name: DB_PASSWORD\n- name: BUILD\n  value: ${KEY}`,
  'DB_PASSWORD   2026-01-02T10:20:30Z',
  '| password | varchar(255) |\n| token | Base64String |',
  `a1b2c3d Reset the password\n${hex(12)} Add a form`,
  `Reverted the token ${hex(40)}`,
  'The token src/oauth2/k8s2e2e.ts is read first.',
  '<password>your-password-here</password>',
  'The token getAccessTokenForUserId is cached.',
  'Authorization: role-based-access-control',
  `Authorization: Basic ${btoa('user:password')}`,
  'Basic authentication is off.',
  'password (string): required',
  'getToken("github-oauth2")',
  `-----BEGIN ${'PRIVATE'} KEY-----\n...\n-----END PRIVATE KEY-----`,
])('leaves %s alone', (text) => {
  expect(found(text)).toEqual([]);
});

test('a key in UTF-16 that is read as UTF-8 is masked', () => {
  expect(maskSecrets(Buffer.from(`a ${GITHUB_TOKEN} b`, 'utf16le').toString())).toBe('a\0 \0[masked]\0 \0b\0');
});

describe('a private key', () => {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const pem = String(privateKey.export({ type: 'pkcs8', format: 'pem' })).trim();
  const locked = String(privateKey.export({ type: 'sec1', format: 'pem', cipher: 'aes-128-cbc', passphrase: 'x' }));

  test.each([
    ['as saved', pem],
    ['with CRLF', pem.replaceAll('\n', '\r\n')],
    ['in a string', pem.replaceAll('\n', '\\n')],
    ['on one line', pem.replaceAll('\n', ' ')],
    ['in a quotation', pem.replaceAll('\n', '\n> ')],
    ['in a diff', pem.replaceAll('\n', '\n-')],
    ['with headers', locked.trim()],
    ['cut off', pem.slice(0, 130)],
  ])('is masked whole %s', (_, key) => {
    const masked = maskSecrets(`before\n${key}\nafter`);
    expect(masked.replace(/\[masked\]\s+/g, '')).toBe('before\nafter');
    expect(masked.split('\n').length).toBe(key.split('\n').length + 2);
  });
});

test('a key is gone from any text, and masking again changes nothing', () => {
  const piece = fc.oneof(fc.string(), fc.constantFrom('token=', '://a:', '@h.io', '\n', 'password: ', noise(20)));
  const text = fc.array(piece).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, text, (before, after) => {
      const masked = maskSecrets(`${before} ${GITHUB_TOKEN} ${after}`);
      expect(masked).not.toContain(GITHUB_TOKEN.slice(4));
      expect(maskSecrets(masked)).toBe(masked);
    }),
  );
});
