import {
  EXCLUDED,
  formatTime,
  perSplit,
  type Split,
  TEST,
  TRAIN,
  VALIDATION,
} from '@chronosplit/core/internal';
import type { DigestColumns } from './digest';
import { shareCodes } from './shared-codes';
import { LABEL_SHIFT, LATER, type Unmatched, unmatchedByUser } from './unmatched';

export interface WindowMoves {
  /** `moves.test.train` counts the windows that were in test and are now in train. */
  moves: Record<Split, Record<Split, number>>;
  /** Windows that only the later split has, by partition. */
  added: Record<Split, number>;
  removed: Record<Split, number>;
  /** Windows with a label in both, and not the same. One that gains or loses its label shows as a move. */
  relabelled: number;
  /** A model of the later split has trained on these test windows of the earlier one. */
  testToTrain: MovedUsers;
  /** A model of the earlier split has trained on these test windows of the later one. */
  trainToTest: MovedUsers;
}

/** How many users have a window that made some move, and the first such window of a few. */
export interface MovedUsers {
  users: number;
  examples: { user: string; start: string }[];
}

const PLACES = 4;
const MAX_EXAMPLES = 5;
const LEAVING_ORDER = [TEST, VALIDATION, TRAIN, EXCLUDED];
/** The moves that spoil a test set. Where tied windows can be paired in several ways, they are never hidden. */
const CROSSINGS = [
  [TEST, TRAIN],
  [TRAIN, TEST],
];
const [TEST_TO_TRAIN, TRAIN_TO_TEST] = CROSSINGS.map(([from, to]) => from * PLACES + to);

/** Matches two splits' windows by user and start. Ties are multisets, so row order cannot matter. */
export function windowMoves(earlier: DigestColumns, later: DigestColumns): WindowMoves {
  const { sides, users, labelCount } = shareCodes(earlier, later);
  const rest = unmatchedByUser(sides[0], sides[1], users.length + 1);
  const matcher = new Matcher(rest, labelCount + 1);
  const crossed = CROSSINGS.map((): MovedUsers => ({ users: 0, examples: [] }));
  for (let user = 0; user <= users.length; user++) {
    matcher.matchUser(rest.offsets[user], rest.offsets[user + 1]).forEach((first, way) => {
      if (first === Number.POSITIVE_INFINITY || crossed[way].users++ >= MAX_EXAMPLES) return;
      crossed[way].examples.push({ user: users[user - 1], start: formatTime(first) });
    });
  }
  const { moves, alone, relabelled } = matcher;
  return {
    moves: perSplit((from) =>
      perSplit((to) => moves[from * PLACES + to] + (from === to ? rest.same[to] : 0)),
    ),
    added: perSplit((place) => alone[LATER | place]),
    removed: perSplit((place) => alone[place]),
    relabelled,
    testToTrain: crossed[0],
    trainToTest: crossed[1],
  };
}

/** A hash join for each user: it needs no sort, and a user's table is small enough to stay in cache. */
class Matcher {
  readonly moves = new Int32Array(PLACES * PLACES);
  /** Indexed by side and partition. */
  readonly alone = new Int32Array(2 * PLACES);
  relabelled = 0;
  private readonly words: Int32Array;
  /** Entries are numbered from 1 within a user; 0 ends a chain of equal starts. */
  private readonly heads: Int32Array;
  private readonly next: Int32Array;
  private readonly tied = new Int32Array(2 * PLACES);
  private readonly labelBalance: Int32Array;

  constructor(
    private readonly entries: Unmatched,
    labelCount: number,
  ) {
    const { offsets, start } = entries;
    const most = offsets.reduce((max, end, user) => Math.max(max, user && end - offsets[user - 1]), 0);
    this.words = new Int32Array(start.buffer);
    this.heads = new Int32Array(2 ** tableBits(most));
    this.next = new Int32Array(most + 1);
    this.labelBalance = new Int32Array(labelCount);
  }

  /** For each of `CROSSINGS`, gives the earliest start that moved so, or infinity. */
  matchUser(from: number, to: number): number[] {
    const { heads, next, words, moves, alone } = this;
    const { start, outcome } = this.entries;
    const bits = tableBits(to - from);
    const size = 1 << bits;
    const base = from - 1;
    for (let at = from; at < to; at++) {
      const mixed = Math.imul(words[2 * at] ^ Math.imul(words[2 * at + 1], 0x85ebca6b), 0xc2b2ae35);
      let slot = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> (32 - bits);
      while (heads[slot] !== 0 && start[base + heads[slot]] !== start[at]) slot = (slot + 1) & (size - 1);
      const previous = heads[slot];
      next[at - base] = previous;
      heads[slot] = at - base;
      // Only the last entry of a chain stays unmarked.
      if (previous !== 0) outcome[base + previous] |= CHAINED;
    }
    heads.fill(0, 0, size);

    const first = CROSSINGS.map(() => Number.POSITIVE_INFINITY);
    for (let at = from; at < to; at++) {
      const last = outcome[at];
      if (last < 0) continue;
      const other = next[at - base];
      const toTrain = moves[TEST_TO_TRAIN];
      const toTest = moves[TRAIN_TO_TEST];
      if (other === 0) alone[last & 7]++;
      else if (next[other] === 0 && (last ^ outcome[base + other]) & LATER) {
        const was = outcome[base + other] & ~CHAINED;
        moves[(was & 3) * PLACES + (last & 3)]++;
        const oldLabel = was >> LABEL_SHIFT;
        const newLabel = last >> LABEL_SHIFT;
        this.relabelled += +(oldLabel !== newLabel && oldLabel !== 0 && newLabel !== 0);
      } else this.matchTies(base, at - base);
      if (moves[TEST_TO_TRAIN] !== toTrain && start[at] < first[0]) first[0] = start[at];
      if (moves[TRAIN_TO_TEST] !== toTest && start[at] < first[1]) first[1] = start[at];
    }
    return first;
  }

  /** As many windows as can be stay in their partition and keep their label. */
  private matchTies(base: number, head: number): void {
    const { next, tied, labelBalance, moves, alone } = this;
    const { outcome } = this.entries;
    let sameLabel = 0;
    let labelledEarlier = 0;
    let labelledLater = 0;
    // A chain runs from the later split's entries back to the earlier one's.
    for (let entry = head; entry !== 0; entry = next[entry]) {
      const code = outcome[base + entry] & ~CHAINED;
      tied[code & 7]++;
      const label = code >> LABEL_SHIFT;
      if (label === 0) continue;
      if (code & LATER) {
        labelledLater++;
        labelBalance[label]++;
      } else {
        labelledEarlier++;
        if (labelBalance[label]-- > 0) sameLabel++;
      }
    }
    for (let entry = head; entry !== 0; entry = next[entry]) {
      labelBalance[(outcome[base + entry] & ~CHAINED) >> LABEL_SHIFT] = 0;
    }
    for (let place = 0; place < PLACES; place++) pair(tied, moves, place, place);
    for (const [from, to] of CROSSINGS) pair(tied, moves, from, to);
    for (const from of LEAVING_ORDER) for (let to = 0; to < PLACES; to++) pair(tied, moves, from, to);
    for (let code = 0; code < tied.length; code++) {
      alone[code] += tied[code];
      tied[code] = 0;
    }
    this.relabelled += Math.min(labelledEarlier, labelledLater) - sameLabel;
  }
}

const CHAINED = 1 << 31;

function pair(tied: Int32Array, moves: Int32Array, from: number, to: number): void {
  const count = Math.min(tied[from], tied[LATER | to]);
  tied[from] -= count;
  tied[LATER | to] -= count;
  moves[from * PLACES + to] += count;
}

/** Enough slots to leave the table under two thirds full. */
const tableBits = (entries: number) => 32 - Math.clz32(entries + (entries >> 1) + 1);
