import { intro, isCancel, multiselect, outro, text } from '@clack/prompts';
import type { InitOptions, Outset } from '../../features/init/plan.js';
import { type Answers, type SectionId, sectionsOf, TITLES } from '../../features/init/sections.js';
import { findSecrets } from '../../text/secrets.js';

const QUESTIONS = [
  { id: 'purpose', message: 'What is this project, in one sentence?', example: 'The billing API of our shop.' },
  { id: 'scope', message: 'What is it not?', example: 'It is not the storefront, and it renders no HTML.' },
  { id: 'data', message: 'Who owns which data?', example: 'Only the orders service writes to the orders table.' },
  { id: 'dependencies', message: 'Which dependencies are allowed?', example: 'MIT or Apache only; no second ORM.' },
] as const;

/** Asks for what neither the repository nor a flag tells. Gives nothing when the person cancels. */
export async function ask(outset: Outset, given: Answers): Promise<InitOptions | undefined> {
  const answers = { ...given };
  const known = sectionsOf(outset, { ...given, purpose: given.purpose ?? outset.purpose });
  const open = outset.missing.filter((id) => known[id].length === 0);
  const ready = outset.existing === undefined ? [] : outset.missing.filter((id) => !open.includes(id));
  if (open.length + ready.length === 0) return { answers };

  intro('Press Enter to skip a question. What you skip is left out.');
  const declined = await declinedOf(ready);
  if (!declined) return undefined;
  for (const { id, message, example } of QUESTIONS.filter((question) => open.includes(question.id))) {
    answers[id] = await answerTo(message, example);
    if (answers[id] === undefined) return undefined;
  }
  if (open.includes('pitfalls')) {
    answers.pitfalls = await pitfalls();
    if (!answers.pitfalls) return undefined;
  }
  outro('That is all.');
  return { answers, declined };
}

async function declinedOf(ready: SectionId[]): Promise<SectionId[] | undefined> {
  if (ready.length === 0) return [];
  const chosen = await multiselect({
    message: 'AGENTS.md lacks these sections. Which should be added?',
    options: ready.map((value) => ({ value, label: TITLES[value] })),
    initialValues: ready,
    required: false,
  });
  return isCancel(chosen) ? undefined : ready.filter((id) => !chosen.includes(id));
}

async function pitfalls(): Promise<string[] | undefined> {
  const found: string[] = [];
  let answer = await answerTo('What trips newcomers up?', 'The tests need Docker.');
  while (answer) {
    found.push(answer);
    answer = await answerTo('Another pitfall?');
  }
  return answer === undefined ? undefined : found;
}

/** "" for a skipped question, and nothing for a cancelled one. */
async function answerTo(message: string, example?: string): Promise<string | undefined> {
  const answer = await text({
    message,
    placeholder: example && `For example: ${example}`,
    validate: (value) =>
      findSecrets(value ?? '').length > 0 ? 'That holds a secret. Say where it is kept instead.' : undefined,
  });
  return isCancel(answer) ? undefined : answer.trim();
}
