import { printableLine } from '../../text/printable.js';
import { maskSecrets } from '../../text/secrets.js';
import { formatNumber } from '../../text/words.js';
import type { Settings } from './settings.js';
import type { FoundFile, Snapshot } from './snapshot.js';
import type { ContextFile } from './types.js';

/** What the model gets of one file. */
export interface Section {
  file: FoundFile;
  text: string;
  bytes: number;
  truncated: ContextFile['truncated'];
}

/** The sections of the prompt. They share the budget, outermost first, and a file that links lead to twice comes once. */
export function startSections(snapshot: Snapshot, settings: Settings): Section[] {
  const sections: Section[] = [];
  let left = settings.maxBytes;
  for (const file of snapshot.startFolders.map((folder) => snapshot.fileIn(folder))) {
    if (!file || sections.some((section) => section.file.real === file.real)) continue;
    const section = sectionOf(file, settings, left);
    sections.push(section);
    left -= section.bytes;
  }
  return sections;
}

// Masking comes first, because half a secret may no longer look like one.
export function sectionOf(file: FoundFile, settings: Settings, maxBytes: number = settings.maxBytes): Section {
  const whole = settings.maskSecrets ? maskSecrets(file.text) : file.text;
  const totalBytes = Buffer.byteLength(whole);
  if (totalBytes <= maxBytes) return { file, text: whole, bytes: totalBytes, truncated: undefined };
  const fitting = Buffer.from(whole).subarray(0, maxBytes);
  const bytes = fitting.lastIndexOf('\n') + 1;
  const text = fitting.toString('utf8', 0, bytes);
  return { file, text, bytes, truncated: { line: file.linesBefore + text.split('\n').length, totalBytes } };
}

export function render(sections: readonly Section[]): string {
  return sections.map(renderOne).join('');
}

function renderOne({ file, text, bytes, truncated }: Section): string {
  const path = printableLine(file.path);
  const section = `\n\n# Project context (from ${path})\n\n${text}`;
  if (!truncated) return section;
  const missing = `${formatNumber(truncated.totalBytes - bytes)} bytes from line ${truncated.line} on are left out`;
  return `${section}\n[${path} is truncated to fit a budget: ${missing}. Read the file for the rest.]\n`;
}
