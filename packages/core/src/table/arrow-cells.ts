import type { Data, Date_, Table, Time, Timestamp, Vector } from 'apache-arrow';
import { InputError, quote } from '../errors';
import { withoutTrailingZeros } from '../text';
import { type DistinctCells, distinctCells, type TextColumn, toTextColumn } from '../text-column';
import { DAY, formatTime, MILLISECOND, SECOND } from '../time/duration';
import type { TimeReader } from '../time/time-reader';
import type { Cells } from './cells';
import { int64At, int64ThousandsAt } from './int64';

/** Values of Arrow's `Type` enum. Importing the enum would load the whole library. */
const TYPE = { dictionary: -1, int: 2, float: 3, utf8: 5, decimal: 7, date: 8, time: 9, timestamp: 10 };
const [HALF_PRECISION, SINGLE_PRECISION] = [0, 1];
const MICROS_PER_UNIT = [SECOND, MILLISECOND, 1];

export function arrowCells(table: Table): Cells {
  const names = table.schema.fields.map((field) => field.name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) {
    throw new InputError(
      'duplicate_column',
      `Two columns are called ${quote(repeated)}.`,
      'Rename one of them.',
    );
  }
  const vector = (column: string) => table.getChild(column) as Vector;
  return {
    names,
    rowCount: table.numRows,
    all: (column) => allCells(vector(column)),
    some: (column, rows) => rows.map(cellReader(vector(column))),
    distinct: (column) => distinctValues(vector(column)),
    times: (column, reader) => readTimes(vector(column), reader),
    isNested: (column) => Boolean(vector(column).type.children?.length),
  };
}

/** An Arrow vector as normalised text. */
export const vectorText = (vector: Vector): TextColumn => toTextColumn(distinctValues(vector));

function distinctValues(vector: Vector): DistinctCells {
  if (vector.type.typeId === TYPE.dictionary) return entriesInUse(vector);
  const { cells, indexes } = distinctCells(allCells(vector));
  return { cells: isFloat32(vector) ? cells.map(shortestFloat32) : cells, indexes };
}

const UNUSED = -1;

function entriesInUse(vector: Vector): DistinctCells {
  const indexes = new Int32Array(vector.length);
  const cells: unknown[] = [null];
  let entries: Vector | undefined;
  let indexOfEntry = new Int32Array(0);
  let row = 0;
  for (const batch of vector.data) {
    if (batch.dictionary !== entries) {
      entries = batch.dictionary;
      indexOfEntry = new Int32Array(entries?.length ?? 0).fill(UNUSED);
    }
    const entryAt = cellReader(entries as Vector);
    const hasNulls = batch.nullCount > 0;
    for (let i = 0; i < batch.length; i++, row++) {
      if (hasNulls && !batch.getValid(i)) continue;
      const entry = Number(batch.values[i]);
      if (indexOfEntry[entry] === UNUSED) indexOfEntry[entry] = cells.push(entryAt(entry)) - 1;
      indexes[row] = indexOfEntry[entry];
    }
  }
  return { cells, indexes };
}

function allCells(vector: Vector): ArrayLike<unknown> {
  const { typeId, precision } = vector.type;
  const isPlainFloat = typeId === TYPE.float && precision !== HALF_PRECISION;
  if ((isPlainFloat || typeId === TYPE.int) && vector.nullCount === 0) return vector.toArray();
  if (isPlainFloat) return floatsWithNaN(vector);
  if (isTemporal(vector)) return vector.data.flatMap(temporalTexts);
  if (typeId !== TYPE.decimal) return [...vector];
  const cellAt = cellReader(vector);
  return Array.from({ length: vector.length }, (_, row) => cellAt(row));
}

function floatsWithNaN(vector: Vector): Float64Array {
  const floats = new Float64Array(vector.length);
  let row = 0;
  for (const batch of vector.data) {
    for (let i = 0; i < batch.length; i++) floats[row++] = batch.getValid(i) ? batch.values[i] : Number.NaN;
  }
  return floats;
}

const isFloat32 = ({ type }: Vector) => type.typeId === TYPE.float && type.precision === SINGLE_PRECISION;

/** The shortest decimal that gives this float32. Widened directly, 0.1 would read as 0.10000000149. */
function shortestFloat32(cell: unknown): unknown {
  for (let digits = 1; typeof cell === 'number' && digits <= 9; digits++) {
    const short = Number(cell.toPrecision(digits));
    if (Math.fround(short) === cell) return short;
  }
  return cell;
}

function cellReader(vector: Vector): (row: number) => unknown {
  if (isFloat32(vector)) return (row) => shortestFloat32(vector.get(row));
  if (isTemporal(vector)) return (row) => temporalTexts(vector.slice(row, row + 1).data[0])[0];
  if (vector.type.typeId !== TYPE.decimal) return (row) => vector.get(row);
  // Arrow gives a decimal's digits without their point.
  return (row) => {
    const digits = vector.get(row);
    return digits === null ? null : placePoint(String(digits), vector.type.scale);
  };
}

type Temporal = Timestamp | Date_ | Time;

const isTemporal = ({ type }: Vector) => [TYPE.date, TYPE.time, TYPE.timestamp].includes(type.typeId);

/** Formats dates and times as a text file has them, so that a date used as a user id is the same id in both. */
function temporalTexts(batch: Data<Temporal>): (string | null)[] {
  const { typeId } = batch.type;
  const { timezone } = batch.type as Timestamp;
  const microsAt = microsReader(batch);
  return Array.from({ length: batch.length }, (_, index) => {
    if (!batch.getValid(index) || !(Math.abs(microsAt(index)) <= MAX_DATE_MICROS)) return null;
    const [date, clock] = formatTime(microsAt(index)).slice(0, -1).split('T');
    if (typeId === TYPE.date) return date;
    const time = withoutTrailingZeros(clock);
    return typeId === TYPE.time ? time : `${date} ${time}${timezone ? '+00' : ''}`;
  });
}

/** What a JavaScript Date can hold. */
const MAX_DATE_MICROS = 8.64e18;

function placePoint(digits: string, scale: number): string {
  if (scale <= 0) return String(BigInt(digits) * 10n ** BigInt(-scale));
  const padded = digits.replace('-', '').padStart(scale + 1, '0');
  const text = withoutTrailingZeros(`${padded.slice(0, -scale)}.${padded.slice(-scale)}`);
  return digits.startsWith('-') ? `-${text}` : text;
}

function readTimes(vector: Vector, reader: TimeReader): void {
  const { typeId, timezone } = vector.type;
  if (typeId !== TYPE.timestamp && typeId !== TYPE.date && typeId !== TYPE.utf8) {
    const cells = allCells(vector);
    for (let row = 0; row < cells.length; row++) reader.setCell(row, cells[row]);
    return;
  }
  let row = 0;
  for (const batch of vector.data) {
    const { values, valueOffsets } = batch;
    const microsAt = typeId === TYPE.utf8 ? undefined : microsReader(batch);
    const hasNulls = batch.nullCount > 0;
    for (let i = 0; i < batch.length; i++, row++) {
      if (hasNulls && !batch.getValid(i)) reader.setMissing(row);
      else if (!microsAt) reader.setBytes(row, values, valueOffsets[i], valueOffsets[i + 1]);
      else if (timezone) reader.setInstant(row, microsAt(i));
      else reader.setWallClock(row, microsAt(i));
    }
  }
}

/** Reads the stored integers, because `Vector.get` rounds times to float milliseconds. */
function microsReader({ type, values }: Data<Temporal>): (index: number) => number {
  const words = new Int32Array(values.buffer, values.byteOffset, values.byteLength / 4);
  if (type.typeId === TYPE.date && type.unit === 0) return (index) => words[index] * DAY;
  const factor = MICROS_PER_UNIT[type.unit];
  if (values instanceof Int32Array && type.typeId === TYPE.time) return (index) => words[index] * factor;
  return factor ? (index) => int64At(words, index) * factor : (index) => int64ThousandsAt(words, index);
}
