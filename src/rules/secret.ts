import { type InstructionFile, isBinary, isProse } from '../agents/instruction-files.js';
import { perRegion } from '../agents/survey.js';
import { documentOf } from '../document/document.js';
import { oncePer, unique } from '../text/collections.js';
import { findSecrets } from '../text/secrets.js';
import type { Report, Rule } from './rule.js';
import { placeIn } from './support/place.js';

export const secret: Rule = {
  id: 'secret',
  summary: 'A key, password or private key in instructions or settings.',
  needs: 'project',
  knownBy: 'line',
  check(project): Report[] {
    const { files, settings, survey, team } = project;
    const data = team.agents.flatMap((agent) => importedData(survey, agent));
    return [...files, ...data, ...settings].flatMap(reportsOn);
  },
};

const reportsOn = oncePer((file: InstructionFile) =>
  findSecrets(file.document.text).map(
    ({ kind, isCertain, ...span }): Report => ({
      ...placeIn(file, span),
      severity: isCertain ? 'error' : 'warning',
      message: isCertain ? `a secret is written here (${kind})` : `this looks like a real ${kind}`,
      help: 'revoke it, since git and past sessions keep it, and name an environment variable here instead',
    }),
  ),
);

/** Imports that are not prose, such as "@.env", reach the model all the same. */
const importedData = perRegion((region, agent) => {
  const { workspace } = region;
  const { start, onTouch } = region.traceFrom(agent, workspace.root);
  const loads = [...start, ...onTouch].filter(({ via, file }) => via && (!isProse(file.real) || isBinary(file)));
  return unique(loads.map(({ file }) => file)).map((source): InstructionFile => {
    const path = workspace.relative(source.real);
    return { path, kind: 'import', folders: [], agents: [agent], source, document: documentOf(source) };
  });
});
