import {
  gather,
  InputError,
  inBlocks,
  indexAll,
  MISSING,
  plural,
  quote,
  type TextColumn,
  textAt,
} from '@chronosplit/core/internal';
import type { Floats } from './batch';
import { classMatcher } from './class-names';

const EXAMPLES = 5;

/** The rows with one kind of fault. */
class Faults {
  count = 0;
  /** The lowest ids, so that the message does not depend on row order. */
  private readonly examples: number[] = [];

  add(id: number): void {
    this.count++;
    const { examples } = this;
    if (examples.includes(id) || (examples.length === EXAMPLES && !(id < examples[EXAMPLES - 1]))) return;
    examples.push(id);
    examples.sort((a, b) => a - b).splice(EXAMPLES);
  }

  describe(kind: string, show: (id: number) => string): string[] {
    const more = this.count > this.examples.length ? 'such as ' : '';
    const ids = this.examples.map((id) => (Number.isNaN(id) ? 'empty or not a number' : show(id)));
    return this.count ? [`${plural(this.count, `${kind} row`)} (${more}row_id ${ids.join(', ')})`] : [];
  }
}

/** Matches predictions, batch by batch, to the rows of a snapshot. */
export class RowMatcher {
  private readonly found: Uint8Array;
  private readonly repeated = new Faults();
  private readonly unknown = new Faults();
  private ignored = 0;

  /** `wanted` has an entry for each `row_id` of the snapshot: 1 if the row is to be scored. */
  constructor(
    private readonly wanted: Uint8Array,
    private readonly showId: (id: number) => string = String,
  ) {
    this.found = new Uint8Array(wanted.length).fill(0);
  }

  /** The snapshot row of each prediction, or `MISSING` if it is not to be scored; see `gather`. */
  match(rowIds: ArrayLike<number>): Int32Array {
    const { wanted, found } = this;
    const rows = new Int32Array(rowIds.length).fill(MISSING);
    for (let i = 0; i < rows.length; i++) {
      const row = rowIds[i] | 0;
      if (row !== rowIds[i] || row < 0 || row >= wanted.length) this.unknown.add(rowIds[i]);
      else if (found[row]) this.repeated.add(row);
      else {
        // By arithmetic, as wanted rows and others alternate unpredictably.
        const isWanted = wanted[row];
        found[row] = isWanted;
        rows[i] = row | (isWanted - 1);
        this.ignored += isWanted ^ 1;
      }
    }
    return rows;
  }

  /** Throws unless each wanted row came exactly once. `ignored` counts rows of other partitions. */
  finish(): { ignored: number } {
    const { wanted, found, showId } = this;
    const missing = new Faults();
    inBlocks(wanted.length, (from, to) => {
      for (let row = from; row < to; row++) if (wanted[row] > found[row]) missing.add(row);
    });
    const faults = [
      ...missing.describe('missing', showId),
      ...this.repeated.describe('repeated', showId),
      ...this.unknown.describe('unknown', showId),
    ];
    if (faults.length === 0) return { ignored: this.ignored };
    throw new InputError(
      'row_mismatch',
      `The predictions do not match the rows to score: ${faults.join('; ')}.`,
      'Write one prediction for each row, with the row_id that it was given.',
    );
  }
}

interface IdentifiedRows {
  rowCount: number;
  ids?: TextColumn;
}

/** Where each row of one table is in the other: by id if both have ids, else by position. */
export function pairRows(
  first: IdentifiedRows,
  second: IdentifiedRows,
): Record<'inFirst' | 'inSecond', Int32Array> {
  if (!(first.ids && second.ids) && first.rowCount !== second.rowCount) {
    throw new InputError(
      'row_mismatch',
      `It has ${plural(second.rowCount, 'row')} and the first model has ${plural(first.rowCount, 'row')}.`,
      'Score both on the same rows, in the same order or with a row_id column.',
    );
  }
  const inSecond = new Int32Array(first.rowCount);
  const inFirst = first.ids && second.ids ? alignRows(first.ids, second.ids) : inSecond.map((_, row) => row);
  for (let row = 0; row < inFirst.length; row++) inSecond[inFirst[row]] = row;
  return { inFirst, inSecond };
}

/** For each row of a second table, the row of the first with the same id. Both must hold the same ids once. */
export function alignRows(ids: TextColumn, otherIds: TextColumn): Int32Array {
  const values = [...new Set([...ids.values, ...otherIds.values])];
  const match = (codes: Int32Array) => {
    const show = (code: number) => (code === MISSING ? 'empty' : quote(values[code]));
    const matcher = new RowMatcher(new Uint8Array(ids.values.length).fill(1), show);
    matcher.match(codes);
    matcher.finish();
    return codes;
  };
  const rowOf = new Int32Array(ids.values.length);
  match(ids.codes).forEach((code, row) => {
    rowOf[code] = row;
  });
  return gather(rowOf, match(gather(indexAll(otherIds.values, values), otherIds.codes)));
}

/** Classes, or a regression's numbers. */
export type Labels = TextColumn | Floats;

/** The labels at `rows`. Where a row is `MISSING`, there is none. */
export function takeLabels<Column extends Labels>(labels: Column, rows: Int32Array): Column {
  if ('codes' in labels) return { ...labels, codes: gather(labels.codes, rows) };
  return Float64Array.from(rows, (row) => labels[row] ?? Number.NaN) as Column;
}

/** A number that has been through a 32-bit float, or printed with fewer digits, is still the same label. */
const LABEL_TOLERANCE = 1e-5;

/** Throws for the first scored row whose own label is not its `truth`, a column of the same rows and kind. */
export function checkLabelsAgree(labels: Labels, truth: Labels, column: string, firstRow = 0): void {
  let row: number;
  if ('codes' in truth) {
    const { codes, values } = labels as TextColumn;
    const match = classMatcher(truth.values);
    const codeOf = indexAll(
      values.map((label) => match(label) ?? label),
      truth.values,
    );
    row = truth.codes.findIndex((code, at) => code !== MISSING && codeOf[codes[at]] !== code);
  } else {
    const differs = (value: number, at: number) =>
      !(Math.abs((labels as Floats)[at] - value) <= LABEL_TOLERANCE * Math.abs(value));
    row = truth.findIndex((value, at) => !Number.isNaN(value) && differs(value, at));
  }
  if (row < 0) return;
  throw new InputError(
    'label_mismatch',
    `The true label of this row is ${quote('codes' in truth ? (textAt(truth, row) ?? '') : String(truth[row]))}.`,
    'Check that the predictions were made for these rows, or remove their label column.',
    { rowId: firstRow + row, column },
  );
}
