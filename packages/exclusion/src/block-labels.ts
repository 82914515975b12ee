import {
  endOf,
  gather,
  groupRows,
  indexAll,
  MISSING,
  plural,
  quoteList,
  reasonCode,
  sortGroups,
  type Warning,
  type Windows,
} from '@chronosplit/core/internal';
import type { Blocks } from './blocks';

/**
 * Each owner's blocks in order of start. Entry `i` also sums up the owner's blocks so far, by the one that
 * reaches furthest and by the second furthest end: enough to tell none, one and several overlaps apart.
 */
const [START, FURTHEST_START, FURTHEST_END, FURTHEST_LABEL, SECOND_END, ENTRY_SIZE] = [0, 1, 2, 3, 4, 5];

function indexBlocks({ user, start, end, label, skipped }: Blocks, users: readonly string[]) {
  const owners = user ? gather(indexAll(user.values, users), user.codes) : new Int32Array(start.length);
  const { rows, offsets } = sortGroups(groupRows(owners, user ? users.length : 1, skipped), start);
  const entries = new Float64Array(rows.length * ENTRY_SIZE);
  const isIdentical = (a: number, b: number) =>
    start[a] === start[b] && end[a] === end[b] && label.codes[a] === label.codes[b];
  for (let owner = 0; owner + 1 < offsets.length; owner++) {
    let furthest = rows[offsets[owner]];
    let secondEnd = Number.NEGATIVE_INFINITY;
    for (let i = offsets[owner]; i < offsets[owner + 1]; i++) {
      const block = rows[i];
      // Only a copy of the furthest block could change the answer, so only those are skipped.
      if (!isIdentical(block, furthest)) {
        secondEnd = Math.max(secondEnd, Math.min(end[block], end[furthest]));
        if (end[block] > end[furthest]) furthest = block;
      }
      const at = i * ENTRY_SIZE;
      entries[at + START] = start[block];
      entries[at + FURTHEST_START] = start[furthest];
      entries[at + FURTHEST_END] = end[furthest];
      entries[at + FURTHEST_LABEL] = label.codes[furthest];
      entries[at + SECOND_END] = secondEnd;
    }
  }
  return { entries, offsets };
}

/** Fills in each window's code in `blocks.label`. A window that lies across blocks gets `MISSING` and a `reason`. */
export function labelFromBlocks(
  windows: Windows,
  blocks: Blocks,
  labels: Int32Array,
  reason: Uint8Array,
): void {
  const { entries, offsets } = indexBlocks(blocks, windows.user.values);
  const users = windows.user.codes;
  const ownerOf = new Int32Array(windows.user.values.length).map((_, user) => (blocks.user ? user : 0));
  const [multiple, partial] = [reasonCode('multiple_blocks'), reasonCode('partial_block')];
  labels.fill(MISSING);
  // Where each user's last search ended. In time order the next one nearly always ends there too.
  const lastFound = ownerOf.map((owner) => offsets[owner]);

  for (let row = 0; row < windows.count; row++) {
    if (reason[row] !== 0) continue;
    const user = users[row];
    const first = offsets[ownerOf[user]];
    const limit = offsets[ownerOf[user] + 1];
    const start = windows.start[row];
    // An instant occupies its microsecond.
    const end = Math.max(endOf(windows, row), start + 1);

    let next = lastFound[user];
    if (next < limit && entries[next * ENTRY_SIZE + START] < end) {
      next = firstStartingFrom(entries, next + 1, limit, end);
    } else if (next > first && entries[(next - 1) * ENTRY_SIZE + START] >= end) {
      next = firstStartingFrom(entries, first, next - 1, end);
    }
    lastFound[user] = next;

    const at = (next - 1) * ENTRY_SIZE;
    if (next === first || entries[at + FURTHEST_END] <= start) continue;
    if (entries[at + SECOND_END] > start) reason[row] = multiple;
    else if (entries[at + FURTHEST_START] > start || entries[at + FURTHEST_END] < end) reason[row] = partial;
    else labels[row] = entries[at + FURTHEST_LABEL];
  }
}

function firstStartingFrom(entries: Float64Array, from: number, to: number, time: number): number {
  if (from === to || entries[from * ENTRY_SIZE + START] >= time) return from;
  let [low, high] = [from, to];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (entries[middle * ENTRY_SIZE + START] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** What `blockWarnings` looks at. */
export interface BlockFacts extends Pick<Blocks, 'invalidCount' | 'warnings'> {
  user?: { values: readonly string[] };
}

export function blockWarnings(users: readonly string[], blocks: BlockFacts): Warning[] {
  const warnings = [...blocks.warnings];
  if (blocks.invalidCount) {
    warnings.push({
      code: 'invalid_blocks',
      message: `Skipped ${plural(blocks.invalidCount, 'invalid label block')}.`,
      details: { count: blocks.invalidCount },
    });
  }
  const known = new Set(users);
  const strangers = blocks.user?.values.filter((user) => !known.has(user)) ?? [];
  if (strangers.length) {
    warnings.push({
      code: 'blocks_without_windows',
      message: `${plural(strangers.length, 'user has', 'users have')} label blocks but no windows: ${quoteList(strangers)}. Check that both tables spell users alike.`,
      details: { count: strangers.length },
    });
  }
  return warnings;
}
