import {
  type AuditMapping,
  type Evidence,
  type JoinedPartitions,
  joinPartitions,
  mapFirstPartition,
  mapPartition,
  matchKeys,
  PARTITIONS,
  type PartitionRows,
  sharedFeatures,
  windowReadPlan,
} from '@chronosplit/audit/internal';
import { gather, InputError, MISSING, sampleRows } from '@chronosplit/core/internal';
import {
  allFinished,
  comparableCells,
  confirmEqualRows,
  type Engine,
  FileTable,
  findInputFiles,
  hashRows,
  type InputFile,
  type ReadOptions,
} from '@chronosplit/io/internal';
import { indexRows } from '../predict/scored';
import { beginStage, type RunContext } from '../progress';
import { checkWindows, readFeatureSample, withFileUsers } from '../split/read-inputs';
import type { CheckedAuditOptions } from './options';

/** Train, validation and test. One that is not given, or has no rows, is undefined. */
export type PartitionTables = (FileTable | undefined)[];

/** A split as read, whichever way it was given. */
export interface ReadSplit {
  joined: JoinedPartitions;
  evidence: Evidence;
  tables: PartitionTables;
  /** If one table holds all the partitions, the rows of each. */
  rows?: Uint32Array[];
  mapping: AuditMapping | undefined;
}

const isEmptyInput = (error: unknown): error is InputError =>
  error instanceof InputError && error.code === 'empty_input';

/** A partition's files. If none has any bytes it is an empty partition, and so no files. */
export function findPartitionFiles(inputs: readonly string[] = []): Promise<InputFile[]> {
  return findInputFiles(inputs).catch((error) => {
    if (isEmptyInput(error)) return [];
    throw error;
  });
}

export async function openPartitions(
  engine: Engine,
  partitions: readonly InputFile[][],
  options: ReadOptions,
  context: RunContext,
): Promise<PartitionTables> {
  const tables: PartitionTables = [];
  for (const [code, files] of partitions.entries()) {
    const open = () =>
      FileTable.open(engine, files, options, beginStage(context, `Opening ${PARTITIONS[code]}`)).catch(
        (error) => {
          // One unusable file among several does not make the partition empty.
          const blamesOne = () => files.length > 1 && files.some(({ path }) => path === error.place.file);
          if (isEmptyInput(error) && !blamesOne()) return undefined;
          throw error;
        },
      );
    tables.push(files.length ? await open() : undefined);
  }
  return tables;
}

/** Reads the partitions of another tool. Each is read on its own, so formats and types may differ. */
export async function readPartitions(
  tables: PartitionTables,
  options: CheckedAuditOptions,
  context: RunContext,
): Promise<ReadSplit> {
  const first = tables.find(Boolean);
  const columns = tables.flatMap((table) => (table ? [table.columnNames] : []));
  const mapping = await first?.withErrorLocation(() =>
    mapFirstPartition(first.columnNames, options, columns),
  );
  const [parts, features] = await allFinished([
    allFinished(tables.map((table) => table && mapping && readRows(table, mapping))),
    readFeatures(tables, mapping?.features ?? [], context),
  ]);
  const evidence = {
    ...features,
    hasValidation: Boolean(options.validation),
    labelColumn: mapping?.label ?? null,
  };
  return { joined: joinPartitions(parts, mapping), evidence, tables, mapping };
}

async function readRows(table: FileTable, first: AuditMapping): Promise<PartitionRows> {
  const own = await table.withErrorLocation(() => mapPartition(table.columnNames, first));
  const { mapping, requests, complete } = windowReadPlan(own, table.rowCount);
  const [columns, session] = await allFinished([
    table.withErrorLocation(async () => withFileUsers(complete(await table.read(requests)), table, mapping)),
    own.session === null ? undefined : table.read({ ids: sessionRequest(own.session) }),
  ]);
  return { windows: await checkWindows(table, columns, mapping), session: session?.ids };
}

/** As text, since the partitions' codes must be matched. Like `split`, it takes `NA` for no session. */
export const sessionRequest = (column: string | null) =>
  column === null ? undefined : ({ as: 'text', column, role: 'feature' } as const);

export async function readFeatures(
  [train, , test]: PartitionTables,
  features: readonly string[],
  context: RunContext,
): Promise<Pick<Evidence, 'sample' | 'equalRows'>> {
  const onProgress = beginStage(context, 'Reading');
  if (!train) return {};
  const sampling = readFeatureSample(train, features);
  const shared = sharedFeatures(features, test?.columnNames ?? []);
  if (!test || shared.train.length === 0) return { sample: await sampling };
  const findMatches = async () => {
    const [trainRows, testRows] = await comparableCells([
      { table: train, columns: shared.train },
      { table: test, columns: shared.test },
    ]);
    const candidates = matchKeys(await hashRows(trainRows, onProgress), await hashRows(testRows));
    return confirmEqualRows({ ...testRows, rows: matchedRows(candidates) }, trainRows);
  };
  const [sample, matches] = await allFinished([sampling, findMatches()]);
  return { sample, equalRows: { features: shared.train, matches } };
}

/** The same for partitions that are some rows of one table. Rows are counted within their partition. */
export async function readFeaturesOfRows(
  table: FileTable,
  [train, , test]: readonly Uint32Array[],
  features: readonly string[],
  context: RunContext,
): Promise<Pick<Evidence, 'sample' | 'equalRows'>> {
  const onProgress = beginStage(context, 'Reading');
  const rows = sampleRows(train.length);
  const sampling = table
    .readRows(
      features,
      rows.map((row) => train[row]),
    )
    .then((cells) => ({ features, rows, cells }));
  if (test.length === 0 || features.length === 0) return { sample: await sampling };
  const findMatches = async () => {
    const [all] = await comparableCells([{ table, columns: features }]);
    const hashes = await hashRows(all, onProgress);
    const suspects = matchedRows(matchKeys(takeHashes(hashes, train), takeHashes(hashes, test))).map(
      (at) => test[at],
    );
    const matches = await confirmEqualRows(
      { ...all, rows: suspects },
      { ...all, rows: new Int32Array(train) },
    );
    return gather(indexRows(train), gather(matches, test));
  };
  const [sample, matches] = await allFinished([sampling, findMatches()]);
  return { sample, equalRows: { features: [...features], matches } };
}

function takeHashes(hashes: BigUint64Array, rows: Uint32Array): BigUint64Array {
  const taken = new BigUint64Array(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = hashes[rows[i]];
  return taken;
}

const matchedRows = (matches: Int32Array) =>
  matches.map((match, row) => (match === MISSING ? MISSING : row)).filter((row) => row !== MISSING);
