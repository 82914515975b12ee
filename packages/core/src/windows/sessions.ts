import { groupRows, sortGroups } from '../group';
import { inBlocks } from '../in-blocks';
import { Int64Interner } from '../int64-interner';
import { MISSING } from '../text-column';
import { endOf, endsOf, type Windows } from './windows';

/** The sessions of a set of windows. All but `ofRow` are indexed by session. */
export interface Sessions {
  /** Each row's session, or `MISSING`. */
  ofRow: Int32Array;
  user: Int32Array;
  firstStart: Float64Array;
  lastStart: Float64Array;
  lastEnd: Float64Array;
}

/** Groups windows by user and session id. `ids` is overwritten to become `ofRow`. */
export function measureSessions(windows: Windows, ids: Int32Array): Sessions {
  const owners: number[] = [];
  numberSessions(ids, windows.user.codes, windows.dropped, owners);
  return withExtents(windows, ids, owners);
}

/** Most ids are small and belong to one user, so they index an array. Only the others are hashed. */
function numberSessions(ids: Int32Array, users: Int32Array, dropped: Uint8Array, owners: number[]): void {
  // For each id, the first user who had it, plus one, and their session. The OS allocates only the pages that are
  // written.
  const byId = new Int32Array(2 * ids.length);
  const pairs = new Int64Interner();
  const sessionOfPair: number[] = [];
  inBlocks(ids.length, (from, to) => {
    for (let row = from; row < to; row++) {
      const id = ids[row];
      const user = users[row];
      if (id < 0 || dropped[row] !== 0) {
        ids[row] = MISSING;
      } else if (id < ids.length && byId[2 * id] === user + 1) {
        ids[row] = byId[2 * id + 1];
      } else if (id < ids.length && byId[2 * id] === 0) {
        byId[2 * id] = user + 1;
        ids[row] = byId[2 * id + 1] = owners.push(user) - 1;
      } else {
        const pair = pairs.numberOf(user, id);
        if (pair === sessionOfPair.length) sessionOfPair.push(owners.push(user) - 1);
        ids[row] = sessionOfPair[pair];
      }
    }
  });
}

/** A session opens where a window starts `gap` or more after the user's latest earlier end. */
export function deriveSessions(windows: Windows, gap: number): Sessions {
  const { start, user } = windows;
  const { rows, offsets } = sortGroups(groupRows(user.codes, user.values.length, windows.dropped), start);
  const ofRow = new Int32Array(windows.count).fill(MISSING);
  const owners: number[] = [];
  for (let owner = 0; owner < user.values.length; owner++) {
    let latestEnd = Number.NEGATIVE_INFINITY;
    for (let i = offsets[owner]; i < offsets[owner + 1]; i++) {
      const row = rows[i];
      if (start[row] - latestEnd >= gap) owners.push(owner);
      ofRow[row] = owners.length - 1;
      latestEnd = Math.max(latestEnd, endOf(windows, row));
    }
  }
  return withExtents(windows, ofRow, owners);
}

function withExtents(windows: Windows, ofRow: Int32Array, owners: number[]): Sessions {
  const firstStart = new Float64Array(owners.length).fill(Number.POSITIVE_INFINITY);
  const lastStart = new Float64Array(owners.length).fill(Number.NEGATIVE_INFINITY);
  const lastEnd = lastStart.slice();
  const starts = windows.start;
  const { ends, length } = endsOf(windows);
  inBlocks(ofRow.length, (from, to) => {
    for (let row = from; row < to; row++) {
      const session = ofRow[row];
      if (session < 0) continue;
      const start = starts[row];
      const end = ends[row] + length;
      if (start < firstStart[session]) firstStart[session] = start;
      if (start > lastStart[session]) lastStart[session] = start;
      if (end > lastEnd[session]) lastEnd[session] = end;
    }
  });
  return { ofRow, user: Int32Array.from(owners), firstStart, lastStart, lastEnd };
}
