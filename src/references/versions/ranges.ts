// Versions and the ranges that manifests write, in the dialects of npm, pip, Cargo, Composer and RubyGems.

export type Version = readonly number[];

/** From `low` on, and up to but without `high`. */
export interface Range {
  low: Version;
  high?: Version | undefined;
}

const COMPARATOR = /(>=|<=|===?|~=|~>|!=|[><^~=])?\s*v?(\d+(?:\.\d+){0,2})[\w.*+]*(?:-[a-z][\w.]*)?/gi;

export function versionOf(text: string): Version {
  return text.split('.').map(Number);
}

export function compareVersions(a: Version, b: Version): number {
  return [0, 1, 2].map((i) => (a[i] ?? 0) - (b[i] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

/** All versions that start with its first `length` numbers: "20" is 20.0.0 up to 21. */
export function seriesOf(low: Version, length: number = low.length): Range {
  return { low, high: [...low.slice(0, length - 1), (low[length - 1] ?? 0) + 1] };
}

export function overlap(a: Range, b: Range): boolean {
  return (!a.high || compareVersions(b.low, a.high) < 0) && (!b.high || compareVersions(a.low, b.high) < 0);
}

/** The alternatives of a constraint, in which a version by itself has the operator `bare`. None where it names no version. */
export function rangesOf(constraint: string, bare: '=' | '^' | '>=' = '='): Range[] {
  if (!/^[\s\dv^~<>=!(]/.test(constraint) || /[/:$]/.test(constraint)) return [];
  return constraint.split(/\|\|?/).flatMap((alternative) => {
    const parts = [...alternative.replace(/(\S+) - /, '>=$1 <=').matchAll(COMPARATOR)];
    const ranges = parts.map(([, operator = bare, version = '']) => rangeOf(operator, versionOf(version)));
    const lows = ranges.map(({ low }) => low).sort(compareVersions);
    const highs = ranges.flatMap(({ high }) => (high ? [high] : [])).sort(compareVersions);
    return ranges.length > 0 ? { low: lows.at(-1) ?? [0], high: highs[0] } : [];
  });
}

function rangeOf(operator: string, low: Version): Range {
  if (operator === '!=') return { low: [0] };
  if (operator[0] === '>') return { low };
  if (operator[0] === '<') return { low: [0], high: operator === '<' ? low : seriesOf(low).high };
  if (operator === '^') return seriesOf(low, low.findIndex((number) => number !== 0) + 1 || low.length);
  if (operator === '~') return seriesOf(low, Math.min(2, low.length));
  return seriesOf(low, operator[0] === '~' ? Math.max(1, low.length - 1) : low.length);
}
