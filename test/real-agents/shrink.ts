import type { Case } from '../support/cases.js';

/** A smaller case that still fails: without the files, lines, reads and variables that make no difference. */
export async function shrink(testCase: Case, fails: (candidate: Case) => Promise<boolean>) {
  let best = testCase;
  const reduce = async <T>(items: T[], withOnly: (kept: T[]) => Case) => {
    let kept = items;
    for (let size = Math.ceil(kept.length / 2); size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
      for (let at = 0; at < kept.length; ) {
        const fewer = kept.toSpliced(at, size);
        const candidate = withOnly(fewer);
        if (await fails(candidate)) [kept, best] = [fewer, candidate];
        else at += size;
      }
    }
  };

  if (best.compact && (await fails({ ...best, compact: false }))) best = { ...best, compact: false };
  await reduce(best.touch ?? [], (touch) => ({ ...best, touch }));
  // The files to read must stay, and so must the links that lead to them.
  const isNeeded = ([name]: [string, unknown]) =>
    best.touch?.some((read) => `${read}/`.startsWith(`${name}/`) || (read.endsWith('z.ts') && name.endsWith('z.ts')));
  const files = Object.entries(best.files);
  const needed = files.filter(isNeeded);
  const optional = files.filter((file) => !isNeeded(file));
  await reduce(optional, (kept) => ({ ...best, files: Object.fromEntries([...kept, ...needed]) }));
  await reduce(Object.entries(best.env ?? {}), (env) => ({ ...best, env: Object.fromEntries(env) }));
  for (const [name, content] of Object.entries(best.files)) {
    if (typeof content !== 'string' || !/ZQ\d|@/.test(content)) continue;
    await reduce(content.split(/(?<=\n)/), (lines) => ({ ...best, files: { ...best.files, [name]: lines.join('') } }));
  }
  return best;
}
