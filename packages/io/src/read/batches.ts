import { parseFlag } from '@chronosplit/core';
import { allFinished } from '../all-finished';
import type { Engine, RowRange } from '../engine/engine';
import type { ChunkColumn } from '../engine/vectors';
import type { DecoderContext, SqlColumn } from './decoder';
import { type KeyTable, lookUpKeys } from './key-table';
import { TEXT_LIMIT, textLimit } from './limits';
import { choiceKeys, hashKeys } from './text-decoders';
import { asFlag, asNumber } from './value-decoders';

type BatchRequest =
  | { as: 'text' | 'flag' | 'number'; column: string; labelFlag?: string }
  | { as: 'numbers'; columns: readonly string[] };
export type BatchRequests = Record<string, BatchRequest | undefined>;

/** Numbers keep the width that they are stored with, and are NaN where missing or unreadable. */
interface Views {
  text: Int32Array;
  flag: Uint8Array;
  number: Float32Array | Float64Array;
  numbers: Views['number'][];
}
type View<Request> = Request extends BatchRequest ? Views[Request['as']] : undefined;
type Values<Request> = Request extends BatchRequest ? string[] : undefined;

/** Some rows of each column. The arrays are valid only while the batch is being visited. */
export type Batch<Requests extends BatchRequests> = { [Key in keyof Requests]: View<Requests[Key]> };

type ColumnPlan = { select: string } & (
  | { kind: 'boolean' | 'float' | 'double' }
  | { kind: 'text' | 'word-flag'; table: KeyTable }
);

/** Plain data, so that another thread can follow it. */
export interface BatchPlan<Requests extends BatchRequests> {
  /** What the codes of each text column stand for. */
  values: { [Key in keyof Requests]: Values<Requests[Key]> };
  parts: { key: string; isList: boolean; columns: ColumnPlan[] }[];
}

export async function planBatches<Requests extends BatchRequests>(
  requests: Requests,
  columnOf: (name: string) => SqlColumn,
  context: DecoderContext,
): Promise<BatchPlan<Requests>> {
  const values: Record<string, string[]> = {};
  const planColumn = async (key: string, request: BatchRequest, column: SqlColumn): Promise<ColumnPlan> => {
    const { as } = request;
    if (as === 'flag' && column.type === 'BOOLEAN') return { kind: 'boolean', select: asFlag(column) };
    if (as === 'number' || as === 'numbers') {
      const isFloat = column.type === 'FLOAT';
      return { kind: isFloat ? 'float' : 'double', select: asNumber(column, isFloat ? 'FLOAT' : 'DOUBLE') };
    }
    const keys = await hashKeys(column, context, request.as === 'text' ? textLimit(request) : TEXT_LIMIT);
    values[key] = keys.values;
    return as === 'text'
      ? { kind: 'text', select: keys.select, table: keys.table }
      : { kind: 'word-flag', ...choiceKeys(keys, parseFlag) };
  };
  const wanted = Object.entries(requests).flatMap(([key, request]) => (request ? { key, request } : []));
  const parts = await allFinished(
    wanted.map(async ({ key, request }) => {
      const isList = request.as === 'numbers';
      const names = isList ? request.columns : [request.column];
      const columns = await allFinished(names.map((name) => planColumn(key, request, columnOf(name))));
      return { key, isList, columns };
    }),
  );
  return { values: values as BatchPlan<Requests>['values'], parts };
}

/** Batches come in any order. */
export function scanBatches<Requests extends BatchRequests>(
  engine: Engine,
  { parts }: BatchPlan<Requests>,
  range: RowRange,
  visit: (batch: Batch<Requests>, firstRow: number) => void,
  onProgress?: (fraction: number) => void,
): Promise<void> {
  const columns = parts.flatMap((part) => part.columns);
  const viewers = columns.map(viewer);
  const visitChunks = (chunks: ChunkColumn[], firstRow: number) => {
    const views = viewers.map((view, index) => view(chunks[index]));
    const batch: Record<string, unknown> = {};
    for (const part of parts)
      batch[part.key] = part.isList ? views.splice(0, part.columns.length) : views.shift();
    visit(batch as Batch<Requests>, firstRow);
  };
  return engine.visitRows(
    columns.map(({ select }) => select),
    range,
    visitChunks,
    onProgress,
  );
}

function viewer(plan: ColumnPlan): (chunk: ChunkColumn) => ArrayLike<number> {
  if (plan.kind === 'boolean') return (chunk) => chunk.bytes();
  if (!('table' in plan)) return (chunk) => chunk.floats(plan.kind === 'float' ? 4 : 8);
  let codes = new Int32Array(0);
  return (chunk) => {
    if (codes.length !== chunk.length) codes = new Int32Array(chunk.length);
    lookUpKeys(plan.table, chunk.words(8), codes);
    return plan.kind === 'text' ? codes : new Uint8Array(codes);
  };
}
