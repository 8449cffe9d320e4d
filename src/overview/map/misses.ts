import { Absences } from '../../agents/absence.js';
import { type CatalogEntry, catalogOf } from '../../agents/catalog.js';
import type { Skip, Trace } from '../../agents/model.js';
import { groupBy, oncePer, remembered, unique } from '../../text/collections.js';
import type { MapSurvey } from './survey.js';

const entriesByFolder = oncePer(({ workspace }: MapSurvey) =>
  groupBy(
    catalogOf(workspace).filter(({ kind }) => kind !== 'settings'),
    ({ folder }) => workspace.absolute(folder),
  ),
);

/**
 * Gives, for a folder that the session has worked in, what it lacks of the files meant for it there and above.
 * The rest of the repository is left out: a thousand other packages are nobody's surprise.
 */
export function missesOf(survey: MapSurvey, session: Trace): (folder: string) => Skip[] {
  const { workspace } = survey;
  const { agent, startFolder, start, onTouch, onRequest, skipped, scoped, halt } = session;
  if (halt) return () => [halt];
  const loads = [...start, ...onTouch].filter(({ reason }) => reason !== 'listed');
  const present = new Set([...loads, ...onRequest].map(({ file }) => file.real));
  const absences = new Absences({ workspace, startFolder }, session, session);
  const explained = new Map<string, Skip>();
  // An AGENTS.md counts as Codex's, but is written for everyone.
  const isMeant = ({ owner, kind }: CatalogEntry): boolean =>
    owner === agent || (owner === 'codex' && kind === 'instructions');
  const noted = [...skipped, ...scoped].map(({ path }) => path);
  return (folder) => {
    const entries = survey.chainTo(folder).flatMap((above) => entriesByFolder(survey).get(above) ?? []);
    return unique([...entries.filter(isMeant).map(({ path }) => workspace.absolute(path)), ...noted])
      .filter((path) => !present.has(workspace.resolve(path).real))
      .map((path) => remembered(explained, path, () => absences.explain(path)));
  };
}
