// Chooses the fewest moves that bring every chain under its limit. It picks by estimate, and then asks the agents' models.
import type { AgentId } from '../../../agents/ids.js';
import { type InstructionFile, instructionFilesOf } from '../../../agents/instruction-files.js';
import { trace } from '../../../agents/trace.js';
import type { Draft } from '../../../edit/draft.js';
import { groupBy, oncePer, remembered, sum, unique } from '../../../text/collections.js';
import { isInside } from '../../../workspace/paths.js';
import { type Applied, applyMoves } from '../apply.js';
import { type Split, spanOfLines } from '../moves.js';
import { proposeSplit } from '../plan.js';
import { type Budgets, type Chain, chainsOf, FILL, keyOf, NEAR_LIMIT } from './limits.js';
import { isMovable, type Option, onRequestOptionsOf, savingOf } from './options.js';
import { type Passage, passageOf } from './passages.js';

/** Each round is tried on all files of a chain before the next. */
const ROUNDS: Passage['kind'][][] = [['scoped'], ['procedure'], ['reference', 'description'], ['guidance']];
/** Once a chain is below this share of its limit, more room is not worth a move of over a quarter of it. */
const [SOME_ROOM, MOST_FOR_ROOM] = [0.98, 0.25];
/** A file that is in more full chains than this is relieved before their own files are. */
const FEW_CHAINS = 2;

export interface Fitting {
  splits: Split[];
  /** With the moves made. */
  draft: Draft;
  applied: Applied;
  /** Those that were too full, with what they would then use. */
  chains: (Chain & { after: number })[];
}

export function planFit(draft: Draft, team: readonly AgentId[], budgets: Budgets): Fitting {
  const isTooFull = ({ used, limit, unit }: Chain): boolean => used > limit * (unit === 'bytes' ? NEAR_LIMIT : 1);
  const full = new Map(
    chainsOf(draft.workspace, team, budgets)
      .filter(isTooFull)
      .map((chain) => [keyOf(chain), chain]),
  );
  const chooser = new Chooser(draft, team);
  let fitting: Fitting = { splits: [], draft, applied: applyMoves(draft, team, []), chains: [] };
  let now = [...full.values()];
  while (chooser.shrink(now.filter((chain) => full.has(keyOf(chain))))) {
    const [trial, splits] = [draft.fork(), chooser.splits];
    fitting = { splits, draft: trial, applied: applyMoves(trial, team, splits), chains: [] };
    now = chainsOf(trial.workspace, team, budgets);
    // A new file starts a chain of its own.
    for (const chain of now) if (chain.used > chain.limit) remembered(full, keyOf(chain), () => chain);
  }
  const used = new Map(now.map((chain) => [keyOf(chain), chain.used]));
  const chains = [...full].flatMap(([key, chain]) => {
    // A file that is no longer cut has no chain, and neither has a folder that a move was tried on and taken back from.
    const after = used.get(key) ?? fitting.draft.workspace.read(draft.base.absolute(chain.place))?.bytes.length;
    return after === undefined ? [] : { ...chain, after };
  });
  return { ...fitting, chains };
}

class Chooser {
  readonly #draft: Draft;
  readonly #files: ReadonlyMap<string, InstructionFile>;
  /** By file. No two move the same line. */
  readonly #chosen = new Map<string, Set<Option>>();
  /** Given up for one that saves more, and so never taken again. */
  readonly #replaced = new Set<Option>();
  readonly #loadsNested = new Map<AgentId, boolean>();

  constructor(draft: Draft, team: readonly AgentId[]) {
    this.#draft = draft;
    this.#files = new Map(instructionFilesOf(draft.workspace, team).map((file) => [file.path, file]));
  }

  get splits(): Split[] {
    return [...this.#chosen.values()].flatMap((chosen) => {
      const options = [...chosen].sort((a, b) => a.start - b.start);
      return options[0] ? { source: options[0].source, moves: options.map(({ move }) => move) } : [];
    });
  }

  /** Chooses more, for chains as they are with what is chosen so far. False when there is nothing to add. */
  shrink(chains: readonly Chain[]): boolean {
    const excess = new Map(chains.map((chain) => [chain, chain.used - Math.floor(chain.limit * FILL)]));
    const byFile = groupBy(
      chains.flatMap((chain) => unique(chain.files).map((path) => ({ path, chain }))),
      ({ path }) => path,
    );
    const set = (option: Option, isChosen: boolean): void => {
      this.#chosenIn(option.source.path)[isChosen ? 'add' : 'delete'](option);
      for (const { chain } of byFile.get(option.source.path) ?? [])
        excess.set(chain, (excess.get(chain) ?? 0) + this.#saving(option, chain) * (isChosen ? -1 : 1));
    };
    const isShared = (path: string): boolean => {
      const places = new Set<string>();
      return (byFile.get(path) ?? []).some(
        ({ chain }) => (excess.get(chain) ?? 0) > 0 && places.add(chain.place).size > FEW_CHAINS,
      );
    };
    const depthOf = (path: string): number => this.#files.get(path)?.folders[0]?.length ?? 0;
    const sizeOf = (path: string): number => this.#files.get(path)?.source.bytes.length ?? 0;
    const added: Option[] = [];
    for (const chain of chains) {
      if ((excess.get(chain) ?? 0) <= 0) continue;
      // The deepest file has the fewest readers.
      const paths = unique(chain.files).sort(
        (a, b) => Number(isShared(b)) - Number(isShared(a)) || depthOf(b) - depthOf(a) || sizeOf(b) - sizeOf(a),
      );
      const pick = (): Option | undefined => this.#next(chain, excess.get(chain) ?? 0, paths);
      for (let next = pick(); next; next = pick()) {
        for (const other of this.#overlapping(next)) {
          set(other, false);
          this.#replaced.add(other);
        }
        set(next, true);
        added.push(next);
      }
    }
    // A large move that came later may do the work of earlier ones.
    for (const option of added.toReversed().filter((each) => !this.#replaced.has(each))) {
      const isNeeded = (byFile.get(option.source.path) ?? []).some(
        ({ chain }) => this.#saving(option, chain) > Math.max(0, -(excess.get(chain) ?? 0)),
      );
      if (!isNeeded) set(option, false);
    }
    return added.some((option) => this.#chosenIn(option.source.path).has(option));
  }

  /** From the first file and kind that have any: the smallest that is enough, or else the largest. */
  #next(chain: Chain, needed: number, paths: readonly string[]): Option | undefined {
    if (needed <= 0) return undefined;
    const hasSomeRoom = needed < chain.limit * (SOME_ROOM - FILL);
    const most = hasSomeRoom ? chain.limit * MOST_FOR_ROOM : Number.POSITIVE_INFINITY;
    const files = paths.flatMap((path) => this.#files.get(path) ?? []);
    for (const { file, kinds } of ROUNDS.flatMap((kinds) => files.map((file) => ({ file, kinds })))) {
      const chosen = this.#chosenIn(file.path);
      const gains = this.#optionsOf(file)
        .filter((option) => kinds.includes(option.kind) && !chosen.has(option) && !this.#replaced.has(option))
        .map((option) => ({ option, gain: this.#gain(option, chain) }))
        .filter(({ gain }) => gain > 0 && gain <= most);
      const surest = gains.filter(({ option, gain }) => option.kind === kinds[0] && gain * 3 > needed);
      const pool = (surest.length > 0 ? surest : gains).sort((a, b) => a.gain - b.gain);
      const smaller = pool.filter(({ gain }) => gain < needed);
      const enough = pool[smaller.length];
      const isTooMuch = enough && enough.gain > 2 * needed && sum(smaller.map(({ gain }) => gain)) >= needed;
      const best = enough && !isTooMuch ? enough : smaller.at(-1);
      if (best) return best.option;
    }
    return undefined;
  }

  /** A page may take the place of smaller pages within it, but not of a better home. */
  #gain(option: Option, chain: Chain): number {
    if (savingOf(option, chain.unit) <= 0) return 0;
    const others = this.#overlapping(option).filter((other) => this.#saving(other, chain) > 0);
    if (others.some(({ move }) => move.to.kind !== 'page')) return 0;
    return this.#saving(option, chain) - sum(others.map((other) => this.#saving(other, chain)));
  }

  readonly #optionsOf = oncePer((source: InstructionFile): Option[] => {
    const { workspace } = this.#draft;
    const sorted = isMovable(source) ? proposeSplit(workspace, source).moves : [];
    const own = sorted.flatMap((move, i) => {
      // Each is chosen on its own, so one leaves behind those within it.
      const next = sorted.findIndex((other, j) => j > i && other.lines[0] > move.lines[1]);
      const inner = sorted
        .slice(i + 1, next < 0 ? undefined : next)
        .map(({ lines }) => spanOfLines(source.document, lines));
      const passage = passageOf(source.document, move.to.kind === 'skill' ? 'procedure' : 'scoped', move, inner);
      return passage ? { ...passage, source } : [];
    });
    return [...own, ...onRequestOptionsOf(workspace, source)];
  });

  #chosenIn(path: string): Set<Option> {
    return remembered(this.#chosen, path, () => new Set());
  }

  /** Those that are chosen. */
  #overlapping(option: Option): Option[] {
    const chosen = this.#chosenIn(option.source.path);
    return this.#rivalsOf(option).filter((other) => chosen.has(other));
  }

  /** Those that move some of the same lines, itself included. */
  readonly #rivalsOf = oncePer((option: Option): Option[] => {
    const keeps = ({ move }: Option, { move: { lines } }: Option): boolean =>
      move.keep?.some(([first, last]) => first <= lines[0] && lines[1] <= last) ?? false;
    return this.#optionsOf(option.source).filter(
      (other) => other.start < option.end && option.start < other.end && !keeps(option, other) && !keeps(other, option),
    );
  });

  /** Nothing, where the chain loads the new file too. */
  #saving(option: Option, { agent, place, unit, files }: Chain): number {
    const { to } = option.move;
    const isOneFile = files[0] === place;
    const isLoaded =
      to.kind === 'folder' && !isOneFile && (isInside(place, to.folder) || this.#loadsAtRoot(agent, to.folder));
    return isLoaded ? 0 : savingOf(option, unit) * files.filter((path) => path === option.source.path).length;
  }

  /** Some agents load every nested file at start. */
  #loadsAtRoot(agent: AgentId, folder: string): boolean {
    return remembered(this.#loadsNested, agent, () => {
      const trial = this.#draft.fork();
      trial.writeText(`${folder}/AGENTS.md`, 'A rule.\n');
      const { workspace } = trial;
      const file = workspace.read(workspace.absolute(`${folder}/AGENTS.md`));
      return trace(agent, { workspace, startFolder: workspace.root }).start.some((load) => load.file === file);
    });
  }
}
