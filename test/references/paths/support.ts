import { reportsOfRule } from '../support.js';

export const reportsIn = (folder: string) => reportsOfRule('stale-path', folder);

export const block = (language: string, ...lines: string[]) => [`\`\`\`${language}`, ...lines, '```'].join('\n');
