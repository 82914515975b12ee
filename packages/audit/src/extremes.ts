import { EXCLUDED, inBlocks, TEST, TRAIN, VALIDATION } from '@chronosplit/core/internal';
import type { PlacedWindows } from './finding';

const [COUNT, FIRST_START, LAST_START, LAST_END, FIELDS] = [0, 1, 2, 3, 4];
const at = (user: number, partition: number) => (3 * user + partition) * FIELDS;

/** For each user and partition: how many windows there are, and how far they reach in time. */
export class Extremes {
  readonly userCount: number;
  private readonly cells: Float64Array;

  constructor(windows: PlacedWindows) {
    this.userCount = windows.user.values.length;
    this.cells = new Float64Array(at(this.userCount, 0)).fill(Number.NEGATIVE_INFINITY);
    for (let cell = 0; cell < this.cells.length; cell += FIELDS) {
      this.cells[cell + COUNT] = 0;
      this.cells[cell + FIRST_START] = Number.POSITIVE_INFINITY;
    }
    measure(this.cells, windows);
  }

  count(user: number, partition: number): number {
    return this.cells[at(user, partition) + COUNT];
  }

  total(partition: number): number {
    let total = 0;
    for (let user = 0; user < this.userCount; user++) total += this.count(user, partition);
    return total;
  }

  lastStart(user: number, partition: number): number {
    return this.cells[at(user, partition) + LAST_START];
  }

  /** False proves that the user's partitions are in order and do not overlap. */
  hasConflict(user: number): boolean {
    return (
      this.reaches(user, TRAIN, VALIDATION) ||
      this.reaches(user, TRAIN, TEST) ||
      this.reaches(user, VALIDATION, TEST)
    );
  }

  private reaches(user: number, earlier: number, later: number): boolean {
    const begins = this.cells[at(user, later) + FIRST_START];
    return this.lastStart(user, earlier) >= begins || this.cells[at(user, earlier) + LAST_END] > begins;
  }
}

function measure(cells: Float64Array, { user, split, start, end, duration }: PlacedWindows): void {
  const users = user.codes;
  const [excluded, fields] = [EXCLUDED, FIELDS];
  const [count, firstStart, lastStart, lastEnd] = [COUNT, FIRST_START, LAST_START, LAST_END];
  inBlocks(split.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (split[row] === excluded) continue;
      const cell = (3 * users[row] + split[row]) * fields;
      const begins = start[row];
      const ends = end === undefined ? begins + duration : end[row];
      cells[cell + count]++;
      if (begins < cells[cell + firstStart]) cells[cell + firstStart] = begins;
      if (begins > cells[cell + lastStart]) cells[cell + lastStart] = begins;
      if (ends > cells[cell + lastEnd]) cells[cell + lastEnd] = ends;
    }
  });
}
