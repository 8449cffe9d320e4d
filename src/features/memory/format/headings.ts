import type { MemoryConfig, SectionKey } from '../../../config/memory-schema.js';
import { remembered } from '../../../text/collections.js';

type Names = [english: string, russian: string, ...variants: string[]];

const NAMES: Record<SectionKey, Names> = {
  result: ['Result', 'Результат', 'Results', 'Outcome', 'Итог'],
  changedFiles: ['Changed files', 'Изменённые файлы', 'Files changed', 'Files'],
  checks: ['Checks', 'Проверки', 'Check', 'Проверка'],
  decisions: ['Decisions', 'Решения', 'Decision', 'Решение'],
  notTouched: ['Not touched', 'Не затронуто', 'Untouched'],
  blockers: ['Blockers and unknowns', 'Блокеры и неизвестное', 'Blockers', 'Blocker', 'Блокеры'],
  next: ['Next step', 'Следующий шаг', 'Next steps', 'Next', 'Следующие шаги'],
  date: ['Date', 'Дата'],
  status: ['Status', 'Статус'],
  goal: ['Goal', 'Цель'],
  state: ['Current state', 'Текущее состояние', 'State'],
  sources: ['Sources of truth', 'Источники правды', 'Source of truth', 'Sources'],
  done: ['Done and its evidence', 'Выполнено и подтверждения', 'Done and evidence', 'Done', 'Выполнено'],
  boundaries: ['Boundaries and blockers', 'Границы и блокеры', 'Boundaries', 'Границы'],
  rollback: ['Rollback', 'Откат', 'Roll back'],
  branch: ['Branch', 'Ветка'],
  commit: ['Commit', 'Коммит'],
};

export const NOTE_SECTIONS = [
  'result',
  'changedFiles',
  'checks',
  'decisions',
  'notTouched',
  'blockers',
  'next',
] as const;

/** Date and Status come before these, each on a line of its own. */
export const CHECKPOINT_SECTIONS = ['goal', 'state', 'sources', 'done', 'boundaries', 'rollback', 'next'] as const;

/** Without letter case, markup, numbering and punctuation, and with "ё" typed as "е". */
export function folded(words: string): string {
  return words
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('ё', 'е')
    .replace(/[&/]/g, ' and ')
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();
}

/** The names of the sections: the built-in ones, and those from the config. */
export class Headings {
  readonly #keys = new Map<string, SectionKey>();
  readonly #seen = new Map<string, SectionKey | undefined>();
  readonly #preferred = new Map<SectionKey, string | undefined>();

  constructor(configured: MemoryConfig['headings'] = {}) {
    for (const table of [NAMES, configured]) {
      for (const [key, names] of Object.entries(table) as [SectionKey, string | string[]][]) {
        for (const name of [names].flat()) this.#keys.set(folded(name), key);
        if (table === configured) this.#preferred.set(key, [names].flat()[0]);
      }
    }
  }

  keyOf(heading: string): SectionKey | undefined {
    return remembered(this.#seen, heading, () => this.#keys.get(folded(heading)));
  }

  /** The name to write, in the language of the headings that a file already has. */
  nameOf(key: SectionKey, neighbours: readonly { label: string }[] = []): string {
    const isRussian = neighbours.some(({ label }) => /[а-я]/i.test(label));
    return this.#preferred.get(key) ?? NAMES[key][isRussian ? 1 : 0];
  }
}
