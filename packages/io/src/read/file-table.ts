import { availableParallelism } from 'node:os';
import {
  buildDictionary,
  type ColumnRequests,
  type Columns,
  checkRowCount,
  InputError,
  type TextColumn,
  type Warning,
  withValue,
} from '@chronosplit/core';
import type { Engine, RowRange } from '../engine/engine';
import { openSources } from '../formats';
import {
  hasColumns,
  type ReadOptions,
  type Source,
  type SourceColumn,
  unreadableFile,
} from '../formats/source';
import { emptyFile, type InputFile } from '../input-files';
import { reviewInputs } from '../review-inputs';
import { type Batch, type BatchPlan, type BatchRequests, planBatches, scanBatches } from './batches';
import { readCells } from './cells';
import { planReader } from './column-reader';
import type { SqlColumn } from './decoder';
import { checkColumnCount } from './limits';
import { alignNames, mergeColumns } from './merge-columns';
import { findNumberMarks, withPoints } from './number-marks';
import { buildRelation, fileOfRow, firstRows, type Relation } from './relation';
import { blameTotalRow, findTotalRows, totalRowWarning } from './total-rows';

type OnProgress = (fraction: number) => void;

const MOST_NARROW_COLUMNS = 64;

/** The data rows of some files as one table. It answers the same requests as core's `MemoryTable`. */
export class FileTable {
  readonly columnNames: string[];
  readonly rowCount: number;
  private readonly firstRows: number[];
  private readonly byName: Map<string, SqlColumn>;
  private totalRows: number[] = [];

  private constructor(
    readonly engine: Engine,
    readonly files: readonly InputFile[],
    readonly columns: readonly SourceColumn[],
    readonly relation: Relation,
    /** The first file's separator, if all are delimited text. */
    readonly separator: string | undefined,
    /** For each file, the cells that its `key=value` folders give it. */
    readonly addedColumns: readonly (readonly [string, string | null])[][],
    readonly warnings: Warning[],
    private readonly sources: readonly Source[],
  ) {
    this.columnNames = columns.map(({ name }) => name);
    this.byName = new Map(columns.map(({ name, type }, index) => [name, { name, type, sql: `c${index}` }]));
    this.firstRows = firstRows(relation.rowsPerFile);
    this.rowCount = relation.rowsPerFile.reduce((total, count) => total + count, 0);
  }

  static async open(
    engine: Engine,
    files: readonly InputFile[],
    options: ReadOptions = {},
    onProgress?: OnProgress,
  ): Promise<FileTable> {
    engine.watch(files);
    const sources = alignNames(await openSources(engine, files, options));
    const filled = sources.filter(hasColumns);
    if (filled.length === 0) throw emptyFile(files[0].path);
    const { columns, warnings } = mergeColumns(filled);
    checkColumnCount(columns.length, files[0].path);
    // Each thread holds a page of every column that it scans.
    if (columns.length > MOST_NARROW_COLUMNS) await engine.limitThreads(availableParallelism());
    const built = await buildRelation(engine, filled, columns, onProgress);
    const rowsOf = new Map(filled.map((source, index) => [source, built.rowsPerFile[index]]));
    const relation = { ...built, rowsPerFile: sources.map((source) => rowsOf.get(source) ?? 0) };
    const separator = filled.every((source) => source.separator) ? filled[0].separator : undefined;
    const added = sources.map((source) =>
      [...source.file.folderColumns].filter(([key]) => !source.columns.some(({ name }) => name === key)),
    );
    const table = new FileTable(engine, files, columns, relation, separator, added, warnings, sources);
    if (table.rowCount === 0) throw emptyFile(table.name);
    checkRowCount(table.rowCount, table.name);
    warnings.push(
      ...(await reviewInputs({ files, rowsPerFile: relation.rowsPerFile, addedColumns: added }, options)),
    );
    if (sources.some((source) => source.titleLines)) await table.reviewSheets();
    return table;
  }

  /** Looks for what people and spreadsheets put in CSV and workbooks. */
  private async reviewSheets(): Promise<void> {
    const { engine, relation, sources, warnings } = this;
    const texts = [...this.byName.values()].filter(({ type }) => type === 'VARCHAR');
    const allowsCommas = sources.some(({ separator }) => separator !== ',');
    warnings.push(...(await findNumberMarks(engine, relation.sql, texts, allowsCommas)));
    this.totalRows = await findTotalRows(this);
    if (this.totalRows.length) warnings.push(totalRowWarning(this, this.totalRows[0]));
  }

  /** For messages. */
  get name(): string {
    const [{ path }, ...others] = this.files;
    return others.length ? `${path} and ${others.length} more` : path;
  }

  column(name: string): SqlColumn {
    const column = this.byName.get(name);
    if (!column) throw new Error(`The table has no column ${name}`);
    return column;
  }

  /** Reads all the requested columns in one scan. */
  async read<const Requests extends ColumnRequests>(
    requests: Requests,
    onProgress?: OnProgress,
  ): Promise<Columns<Requests>> {
    return (await planReader(this, requests))(this.range(), onProgress);
  }

  /** Like `read`, for a table that is too long to hold: `read` takes any of `slices`, whose codes all agree. */
  async slices<const Requests extends ColumnRequests>(requests: Requests, sliceRows: number) {
    const slices = Array.from({ length: Math.ceil(this.rowCount / sliceRows) }, (_, index) =>
      this.range(index * sliceRows, Math.min(this.rowCount, (index + 1) * sliceRows)),
    );
    return { slices, read: await planReader(this, requests, slices) };
  }

  /** Settles how to stream the requested columns, and lists the values of those read as text. */
  planBatches<const Requests extends BatchRequests>(requests: Requests): Promise<BatchPlan<Requests>> {
    const { engine, relation } = this;
    return this.reading(() =>
      planBatches(requests, (name) => this.column(name), { engine, relation: relation.sql }),
    );
  }

  /** The rows from `from` up to `to`. Another engine can scan them if `relation.isInPlace`. */
  range(from = 0, to = this.rowCount): RowRange {
    const { relation, rowCount } = this;
    const part = `${relation.around(from, to - 1)} WHERE row_id BETWEEN ${from} AND ${to - 1}`;
    return { sql: to - from === rowCount ? relation.sql : part, from, to };
  }

  /** Visits the rows a few thousand at a time, in any order, and holds none of them. */
  stream<Requests extends BatchRequests>(
    plan: BatchPlan<Requests>,
    visit: (batch: Batch<Requests>, firstRow: number) => void,
    { range = this.range(), onProgress }: { range?: RowRange; onProgress?: OnProgress } = {},
  ): Promise<void> {
    return this.reading(() => scanBatches(this.engine, plan, range, visit, onProgress));
  }

  /** The cells of some rows as text, one array per column, with points for decimal commas. `rows` must ascend. */
  readRows(names: readonly string[], rows: readonly number[]): Promise<(string | null)[][]> {
    const columns = names.map((name) => this.column(name));
    return readCells(
      this,
      columns.map((column) => ({ ...column, sql: withPoints(column) })),
      rows,
    );
  }

  /** A column in which every row has its file's text. */
  perFile(texts: readonly string[], { from, to } = this.range()): TextColumn {
    const { values, codeOf } = buildDictionary(texts);
    const codes = new Int32Array(to - from);
    this.firstRows.forEach((firstRow, file) => {
      const end = firstRow + this.relation.rowsPerFile[file];
      codes.fill(codeOf[file], Math.max(0, firstRow - from), Math.max(0, end - from));
    });
    return { values, codes };
  }

  /** Runs `work`, adding the file, and the row and value if it names a cell, to any error about this table. */
  async locating<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof InputError) || error.place.file !== undefined) throw error;
      const { rowId, column } = error.place;
      const { elsewhere } = this.sources[0];
      if (error.code === 'missing_column' && elsewhere)
        throw new InputError(error.code, error.problem, `${error.fix} ${elsewhere}`, { file: this.name });
      if (rowId === undefined) throw error.code.endsWith('_column') ? error.at({ file: this.name }) : error;
      const file = fileOfRow(this.firstRows, rowId);
      const row = rowId - this.firstRows[file] + 1;
      let located = error.at({
        file: this.files[file].path,
        row,
        line: await this.sources[file].lineOf?.(row),
      });
      if (column !== undefined)
        located = withValue(located, (await readCells(this, [this.column(column)], [rowId]))[0][0]);
      throw this.totalRows.includes(rowId) ? blameTotalRow(located) : located;
    }
  }

  /** Runs a query over the files. Damage deep inside one shows only now. */
  async reading<Result>(query: () => Promise<Result>): Promise<Result> {
    try {
      return await query();
    } catch (error) {
      if (error instanceof InputError && error.place.column !== undefined && error.place.rowId === undefined)
        throw error.at({ file: error.place.file ?? this.name });
      throw this.relation.isInPlace ? unreadableFile(this.name, 'Parquet', error) : error;
    }
  }
}
