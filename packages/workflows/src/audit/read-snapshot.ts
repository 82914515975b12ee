import { join } from 'node:path';
import { joinPartitions, PARTITIONS, type PartitionRows } from '@chronosplit/audit/internal';
import {
  command,
  InputError,
  indexAll,
  type Mapping,
  msg,
  optionalColumn,
  recode,
  rowsWhere,
  SPLITS,
  type TextColumn,
  taskOf,
  toWindows,
} from '@chronosplit/core/internal';
import { allFinished, type Engine, type FileTable } from '@chronosplit/io/internal';
import { takeCodes } from '../predict/model-data';
import { beginStage, type RunContext } from '../progress';
import { ASSIGNMENTS_FILE, readSnapshotTable } from '../snapshot-folder';
import { hasRows, openRows, type Snapshot } from '../snapshot-rows';
import { sessionReadOptions } from '../split/session-read-options';
import {
  findPartitionFiles,
  openPartitions,
  type ReadSplit,
  readFeatures,
  readFeaturesOfRows,
  sessionRequest,
} from './read-partitions';

/**
 * Users, times and labels come from the assignments, which always have them. Which rows a partition holds
 * comes from its own file, if there is one, since that is what a model is given.
 */
export function readSnapshot(engine: Engine, snapshot: Snapshot, context: RunContext): Promise<ReadSplit> {
  return readSnapshotTable(engine, snapshot.folder, snapshot.manifest, [ASSIGNMENTS_FILE], (table) =>
    readBeside(table, snapshot, context),
  );
}

async function readBeside(table: FileTable, snapshot: Snapshot, context: RunContext): Promise<ReadSplit> {
  const { folder, manifest } = snapshot;
  const { format, rowIdColumn } = manifest.output;
  const { mapping } = manifest;
  const evidence = { heldOutUsers: manifest.heldOutUsers, hasValidation: true, labelColumn: mapping.label };
  if (!hasRows(snapshot)) {
    const { split, ...columns } = await readAssigned(table, mapping, true, beginStage(context, 'Reading'));
    const windows = toWindows({ ...columns, ...UNREAD }, mapping);
    const joined = { windows, split: splitCodes(split), offsets: [0, 0, 0] };
    return { joined, evidence, tables: [table, table, table], mapping };
  }

  const sessionColumn = mapping.sessionGap ? null : mapping.session;
  if (format === null) {
    const [{ table: inputs }, assigned] = await allFinished([
      openRows(table.engine, snapshot, PARTITIONS),
      readAssigned(table, mapping, true),
    ]);
    const split = splitCodes(assigned.split);
    const rows = PARTITIONS.map((_, code) => rowsWhere(split, code));
    const [{ session }, features] = await allFinished([
      inputs.read({ session: sessionRequest(sessionColumn) }),
      readFeaturesOfRows(inputs, rows, mapping.features, context),
    ]);
    const parts = rows.map((ids) =>
      ids.length
        ? { windows: pickRows(assigned, ids, rowIdColumn), session: session && takeCodes(session, ids) }
        : undefined,
    );
    const joined = joinPartitions(parts, mapping);
    return {
      joined,
      evidence: { ...evidence, ...features },
      tables: [inputs, inputs, inputs],
      rows,
      mapping,
    };
  }

  const files = await Promise.all(
    PARTITIONS.map((name) => findPartitionFiles([join(folder, `${name}.${format}`)])),
  );
  const tables = await openPartitions(table.engine, files, sessionReadOptions(manifest), context);
  for (const partition of tables) {
    const needed = [rowIdColumn, sessionColumn ?? rowIdColumn, ...mapping.features];
    const column = partition && needed.find((name) => !partition.columnNames.includes(name));
    if (column) throw changed('This column is gone.').at({ file: partition.name, column });
  }
  const requests = {
    rowIds: { as: 'number', column: rowIdColumn },
    session: sessionRequest(sessionColumn),
  } as const;
  const [assigned, listed, features] = await allFinished([
    readAssigned(table, mapping, false),
    allFinished(tables.map((partition) => partition?.read(requests))),
    readFeatures(tables, mapping.features, context),
  ]);
  const parts = await allFinished(
    listed.map((rows, code) => {
      const pick = () =>
        rows && { windows: pickRows(assigned, rows.rowIds, rowIdColumn), session: rows.session };
      return tables[code]?.withErrorLocation(pick);
    }),
  );
  return { joined: joinPartitions(parts, mapping), evidence: { ...evidence, ...features }, tables, mapping };
}

function splitCodes(split: TextColumn | undefined): Uint8Array {
  const { codes, values } = split as TextColumn;
  return new Uint8Array(recode(codes, indexAll(values, SPLITS)));
}

const UNREAD = { session: undefined, rejected: undefined, missingCritical: undefined };

const changed = (problem: string) =>
  new InputError('snapshot_changed', problem, msg`Run ${command('verify')} to see what has changed.`);

function readAssigned(
  table: FileTable,
  mapping: Mapping,
  withSplit: boolean,
  onProgress?: (done: number) => void,
) {
  return table.read(
    {
      user: { as: 'text', column: 'user' },
      label: optionalColumn('text', taskOf(mapping) === 'classification' ? 'label' : null),
      start: { as: 'time', column: 'start' },
      end: mapping.end === null ? undefined : { as: 'time', column: 'end' },
      split: optionalColumn('text', withSplit ? 'split' : null),
    },
    onProgress,
  );
}

function pickRows(
  { user, label, start, end }: Awaited<ReturnType<typeof readAssigned>>,
  rowIds: Float64Array | Uint32Array,
  column: string,
): PartitionRows['windows'] {
  const count = rowIds.length;
  const [users, labels] = [new Int32Array(count), new Int32Array(count)];
  const [starts, ends] = [new Float64Array(count), end && new Float64Array(count)];
  for (let row = 0; row < count; row++) {
    const id = rowIds[row] | 0;
    if (id !== rowIds[row] || !(user.codes[id] >= 0) || Number.isNaN(start.micros[id])) {
      throw changed('The assignments have no such window.').at({ rowId: row, column });
    }
    users[row] = user.codes[id];
    if (label) labels[row] = label.codes[id];
    starts[row] = start.micros[id];
    if (end && ends) ends[row] = end.micros[id];
  }
  return {
    count,
    user: { codes: users, values: user.values },
    label: label && { codes: labels, values: label.values },
    start: starts,
    end: ends,
    warnings: [],
  };
}
