import type { InstructionFile } from '../agents/instruction-files.js';
import { type RemovedDependency, removedAmong, undeclaredIn } from '../references/versions/removed.js';
import { mismatchesIn, type StaleVersion, staleVersionsAmong, versionFor } from '../references/versions/stale.js';
import type { Span } from '../text/lines.js';
import type { Report, Rule } from './rule.js';
import { inBatches } from './support/batches.js';
import { placeIn } from './support/place.js';
import { fixOf, inCommit } from './support/proof.js';

const versionsIn = inBatches(mismatchesIn, (workspace, all) => staleVersionsAmong(workspace, all).map(onVersion));
const dependenciesIn = inBatches(undeclaredIn, (workspace, all) => removedAmong(workspace, all).map(onDependency));

export const staleVersion: Rule = {
  id: 'stale-version',
  summary: 'A version that contradicts the manifests, or a dependency that the text says is used and that was removed.',
  needs: 'file',
  check: (file, project): Report[] => [...versionsIn(file, project), ...dependenciesIn(file, project)],
};

function onVersion(stale: StaleVersion): Report {
  const { file, mention, declaration, origin, change } = stale;
  const { path, kind, constraint } = declaration;
  const name = wordsOf(file, { start: mention.start, end: mention.numbers.start });
  const version = versionFor(stale);
  const proof = change
    ? `that changed ${inCommit(change.commit)}; `
    : origin
      ? `it still agreed ${inCommit(origin.commit)}; `
      : '';
  const verb = kind === 'requirement' ? 'requires' : kind === 'pin' ? 'pins' : 'has';
  // The rest of the line may speak of the old version too.
  const fix = fixOf(stale, { ...mention.numbers, text: version }, { name: version, isProven: false });
  return {
    ...placeIn(file, mention),
    severity: 'warning',
    message: `this says ${name} ${mention.version.join('.')}, but ${path} ${verb} ${constraint}`,
    help: `${proof}write ${version}, or leave the version to the manifest`,
    fixes: version === mention.version.join('.') ? undefined : [fix],
  };
}

function onDependency({ file, mention, manifest, origin, change }: RemovedDependency): Report {
  const proof = change
    ? `it was removed from ${manifest} ${inCommit(change.commit)}`
    : `${manifest} still had it ${inCommit(origin.commit)}`;
  return {
    ...placeIn(file, mention),
    severity: 'warning',
    message: `${wordsOf(file, mention)} is no longer a dependency`,
    help: `${proof}; remove the mention, or name what took its place`,
  };
}

function wordsOf({ document }: InstructionFile, { start, end }: Span): string {
  return document.text.slice(start, end).replace(/(?:[\s*`:|(@>=≥^~]|\bv(?:ersion)?\b)+$/, '');
}
