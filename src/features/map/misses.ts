import { Absences } from '../../agents/absence.js';
import { type CatalogEntry, catalogOf, isOwnFile, searchesFor } from '../../agents/catalog.js';
import { AGENTS_MD_OWNER } from '../../agents/ids.js';
import type { Skip, Trace } from '../../agents/model.js';
import { groupBy, oncePer, remembered, unique } from '../../text/collections.js';
import { surprisesOf } from '../context/grid.js';
import type { MapSurvey } from './survey.js';

const entriesByFolder = oncePer(({ workspace }: MapSurvey) =>
  groupBy(
    catalogOf(workspace)
      .filter(({ kind }) => kind !== 'settings')
      .map((entry) => ({ ...entry, path: workspace.absolute(entry.path) })),
    ({ folder }) => workspace.absolute(folder),
  ),
);

const finders = new WeakMap<Trace, (folder: string) => Skip[]>();

/**
 * What a session that works in a folder lacks of the files meant for it there and above.
 * The rest of the repository is left out: a thousand other packages are nobody's surprise.
 */
export function missesOf(survey: MapSurvey, session: Trace, folder: string): Skip[] {
  return session.halt ? [session.halt] : remembered(finders, session, () => finderFor(survey, session))(folder);
}

/** Whether a miss is against what one would expect. */
export function isLoss({ workspace }: MapSurvey, session: Trace, miss: Skip): boolean {
  const launch = { workspace, startFolder: session.startFolder };
  return miss === session.halt || surprisesOf(launch, { trace: session, missed: [miss] }).length > 0;
}

function finderFor(survey: MapSurvey, session: Trace): (folder: string) => Skip[] {
  const { workspace } = survey;
  const { agent, startFolder, start, onTouch, onRequest, skipped, scoped } = session;
  const loads = [...start, ...onTouch].filter(({ reason }) => reason !== 'listed');
  const present = new Set([...loads, ...onRequest].map(({ file }) => file.real));
  const isAbsent = ({ path }: { path: string }): boolean =>
    !present.has(path) && !present.has(workspace.resolve(path).real);
  const isMeant = (entry: CatalogEntry): boolean =>
    isOwnFile(agent, entry) ||
    (entry.owner === AGENTS_MD_OWNER && entry.kind === 'instructions') ||
    searchesFor(agent, entry);
  const noted = [...skipped, ...scoped].filter(isAbsent);
  const absences = new Absences({ workspace, startFolder }, session, session);
  const explained = new Map<string, Skip>();
  return (folder) => {
    const entries = survey.chainTo(folder).flatMap((above) => entriesByFolder(survey).get(above) ?? []);
    const absent = [...entries.filter((entry) => isMeant(entry) && isAbsent(entry)), ...noted];
    return unique(absent.map(({ path }) => path)).map((path) =>
      remembered(explained, path, () => absences.explain(path)),
    );
  };
}
