import { stringsIn } from '../../document/data.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { parseYaml } from '../../document/yaml.js';
import { bodyOf, yamlList } from '../common/rule-format.js';
import type { PortableRule, RuleFormat } from '../descriptor.js';
import { steeringOf } from './steering.js';

export const kiroRules: RuleFormat = {
  folders: ['.kiro/steering'],
  suffix: '.md',
  read(file): PortableRule | undefined {
    const { mode, patterns } = steeringOf(file);
    if (mode === 'never') return undefined;
    const [description] = stringsIn(parseYaml(frontMatterOf(file.decoded.text)?.source ?? '').value?.description);
    const rule = { globs: [], description, body: bodyOf(file) };
    if (mode === 'fileMatch') return { ...rule, loads: 'match', globs: patterns.map(({ text }) => text) };
    return { ...rule, loads: mode === 'always' ? 'always' : 'request' };
  },
  frontMatterOf({ loads, globs, description }): string {
    if (loads === 'always') return 'inclusion: always';
    if (loads === 'request')
      return description ? `inclusion: auto\ndescription: ${JSON.stringify(description)}` : 'inclusion: manual';
    return `inclusion: fileMatch\nfileMatchPattern:${yamlList(globs.filter((glob) => !glob.startsWith('!')))}`;
  },
};
