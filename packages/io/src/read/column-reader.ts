import {
  type ColumnRequest,
  type ColumnRequests,
  type Columns,
  type DateEvidence,
  type DateOrder,
  settleDateOrder,
  type TimeOptions,
  TimeReader,
} from '@chronosplit/core';
import { allFinished } from '../all-finished';
import type { Engine, RowRange } from '../engine/engine';
import type { ChunkColumn } from '../engine/vectors';
import type { Decoder, OpenDecoder, SqlColumn } from './decoder';
import type { FileTable } from './file-table';
import { textLimit } from './limits';
import { choiceDecoder, idDecoder, textDecoder } from './text-decoders';
import { flagDecoder, missingDecoder, numberDecoder, timeDecoder } from './value-decoders';

type OnProgress = (fraction: number) => void;

/** Reads the requested columns of a run of rows in one scan. */
export type ColumnReader<Requests extends ColumnRequests> = (
  range: RowRange,
  onProgress?: OnProgress,
) => Promise<Columns<Requests>>;

/** With `slices`, the reader gives for each of them just what the same rows of the whole table would be. */
export async function planReader<Requests extends ColumnRequests>(
  table: FileTable,
  requests: Requests,
  slices?: readonly RowRange[],
): Promise<ColumnReader<Requests>> {
  const wanted = Object.entries(requests).flatMap(([key, request]) => (request ? { key, request } : []));
  const opens = await table.reading(() =>
    allFinished(wanted.map(({ request }) => planDecoder(table, request, slices))),
  );
  return async (range, onProgress) => {
    const decoders = opens.map((open) => open(range.to - range.from));
    await table.reading(() => decode(table.engine, decoders, range, onProgress));
    return Object.fromEntries(
      wanted.map(({ key }, index) => [key, decoders[index].finish()]),
    ) as Columns<Requests>;
  };
}

function decode(
  engine: Engine,
  decoders: readonly Decoder<unknown>[],
  range: RowRange,
  onProgress?: OnProgress,
): Promise<void> {
  const visit = (chunks: ChunkColumn[], firstRow: number) => {
    for (const decoder of decoders)
      decoder.add(chunks.splice(0, decoder.select.length), firstRow - range.from);
  };
  return engine.visitRows(
    decoders.flatMap(({ select }) => select),
    range,
    visit,
    onProgress,
  );
}

async function planDecoder(
  table: FileTable,
  request: ColumnRequest,
  slices?: readonly RowRange[],
): Promise<OpenDecoder<unknown>> {
  if (request.as === 'missing') {
    const columns = request.columns.map((name) => table.column(name));
    return (rowCount) => missingDecoder(columns, rowCount);
  }
  const column = table.column(request.column);
  if (request.as === 'number') return (rowCount) => numberDecoder(column, rowCount);
  if (request.as === 'time') {
    const timeFormat =
      request.timeFormat ?? (slices && (await findDateOrder(table, column, request, slices)));
    return (rowCount) =>
      timeDecoder(column, new TimeReader(column.name, rowCount, { ...request, timeFormat }));
  }
  const context = {
    engine: table.engine,
    relation: table.relation.sql,
    isSliced: Boolean(slices),
    among: 'among' in request ? request.among : undefined,
  };
  if (request.as === 'text') return textDecoder(column, context, textLimit(request));
  if (request.as === 'choice') return choiceDecoder(column, context, request.choose);
  return (request.as === 'id' ? idDecoder : flagDecoder)(column, context);
}

/** A date in the last slice may be the only one that says whether those in the first are day-first. */
async function findDateOrder(
  { engine }: FileTable,
  column: SqlColumn,
  options: TimeOptions,
  slices: readonly RowRange[],
): Promise<DateOrder | undefined> {
  if (!/^(VARCHAR|BLOB|ENUM|JSON)/.test(column.type)) return undefined;
  let evidence: DateEvidence = {};
  for (const slice of slices) {
    const reader = new TimeReader(column.name, slice.to - slice.from, options);
    await decode(engine, [timeDecoder(column, reader)], slice);
    const found = Object.entries(reader.dateEvidence).map(([kind, row]) => [kind, slice.from + row]);
    evidence = { ...Object.fromEntries(found), ...evidence };
  }
  return settleDateOrder(column.name, evidence);
}
