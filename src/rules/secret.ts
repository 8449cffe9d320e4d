import type { InstructionFile } from '../agents/instruction-files.js';
import { documentOf } from '../document/document.js';
import { unique } from '../text/collections.js';
import { findSecrets } from '../text/secrets.js';
import type { Project } from './project.js';
import type { Report, Rule } from './rule.js';
import { placeIn } from './support/place.js';

export const secret: Rule = {
  id: 'secret',
  summary: 'A key, password or private key in instructions or settings.',
  needs: 'project',
  knownBy: 'line',
  *check(project): Iterable<Report> {
    for (const file of [...project.files, ...importedData(project), ...project.settings]) {
      for (const { kind, start, isCertain } of findSecrets(file.document.text)) {
        yield {
          ...placeIn(file, start),
          severity: isCertain ? 'error' : 'warning',
          message: isCertain ? `a secret is written here (${kind})` : `this looks like a real ${kind}`,
          help: 'revoke it, since git and past sessions keep it, and name an environment variable here instead',
        };
      }
    }
  },
};

/** Imports that are not prose, such as "@.env", reach the model all the same. */
function importedData({ workspace, survey, team, files }: Project): InstructionFile[] {
  const prose = new Set(files.map(({ source }) => source));
  return team.agents.flatMap((agent) => {
    const { start, onTouch } = survey.traceFrom(agent, workspace.root);
    const sources = [...start, ...onTouch].filter(({ via, file }) => via && !prose.has(file)).map(({ file }) => file);
    return unique(sources).map((source) => {
      const path = workspace.relative(source.real);
      return { path, kind: 'import', folders: [], agents: [agent], source, document: documentOf(source) };
    });
  });
}
