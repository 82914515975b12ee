import { availableParallelism } from 'node:os';
import {
  type Batch,
  buildDictionary,
  type ColumnRequests,
  type Columns,
  checkRowCount,
  columnParts,
  findColumn,
  InputError,
  msg,
  READING_VERSION,
  type TextColumn,
  type Warning,
  withValue,
} from '@chronosplit/core/internal';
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
import { collectBatches, scanBatches } from './batches';
import { readCells } from './cells';
import { checkColumnCount } from './limits';
import { loadByLines } from './lines';
import { alignNames, mergeColumns } from './merge-columns';
import { chooseMarks, findMarks, marksOfType, withoutMissingNumbers } from './missing-marks';
import { type BatchPlan, planBatches } from './plan';
import { fileOfRow, firstRows, loadWhole, type Relation, rawCells, scanParquet } from './relation';
import { reviewSheets } from './review-sheets';
import type { SqlColumn } from './sql-column';
import { blameTotalRow } from './total-rows';

type OnProgress = (fraction: number) => void;

/**
 * From the names of all columns, the only ones that will be scanned. The others can still be sampled with
 * `readRows`, and copied from CSV to CSV.
 */
export type KeyColumns = (names: string[]) => string[] | undefined;

interface OpenOptions extends ReadOptions {
  keyColumns?: KeyColumns;
}

interface ScanOptions {
  range?: RowRange;
  onProgress?: OnProgress;
}

const MAX_NARROW_COLUMNS = 64;

/** CSV and workbooks, which people edit by hand. */
const isSheet = (source: Source) => source.titleLines !== undefined;

async function load(
  engine: Engine,
  sources: readonly Source[],
  columns: readonly SourceColumn[],
  { keyColumns, dropInvalid }: OpenOptions,
  onProgress?: OnProgress,
): Promise<Relation> {
  await engine.spilling.turnOn();
  // A loaded table has few row groups, and an idle DuckDB thread spins on a core that others need.
  await engine.limitThreads(availableParallelism());
  const keys = keyColumns?.(columns.map(({ name }) => name));
  const byLines = keys && (await loadByLines(engine, sources, columns, keys, onProgress));
  return byLines ?? loadWhole(engine, sources, columns, dropInvalid, onProgress);
}

/** The data rows of some files as one table. It answers the same requests as core's `MemoryTable`. */
export class FileTable {
  readonly columnNames: string[];
  readonly rowCount: number;
  readonly readingVersion: number;
  private readonly firstRows: number[];
  private readonly byName: Map<string, SqlColumn>;
  /** Rows that are named like totals, and count as data. */
  private totalRows: number[] = [];

  private constructor(
    readonly engine: Engine,
    readonly files: readonly InputFile[],
    readonly columns: readonly SourceColumn[],
    public relation: Relation,
    /** The first file's separator, if all are delimited text. */
    readonly separator: string | undefined,
    /** For each file, the cells that its `key=value` folders give it. */
    readonly addedColumns: readonly (readonly [string, string | null])[][],
    readonly warnings: Warning[],
    private readonly sources: readonly Source[],
    options: ReadOptions,
  ) {
    this.readingVersion = options.readingVersion ?? READING_VERSION;
    this.columnNames = columns.map(({ name }) => name);
    const marks = chooseMarks(options, sources.some(isSheet));
    const rowIds = marks?.areGiven && findColumn(this.columnNames, options.rowIdColumn ?? 'row_id');
    this.byName = new Map(
      columns.map(({ name, type }, index) => {
        const own = name === rowIds ? undefined : marksOfType(type, marks);
        return [name, { name, type, sql: `c${index}`, ...own }];
      }),
    );
    this.firstRows = firstRows(relation.rowsPerFile);
    this.rowCount = relation.rowsPerFile.reduce((total, count) => total + count, 0);
  }

  static async open(
    engine: Engine,
    files: readonly InputFile[],
    options: OpenOptions = {},
    onProgress?: OnProgress,
  ): Promise<FileTable> {
    engine.watch(files);
    const sources = alignNames(await openSources(engine, files, options));
    const filled = sources.filter(hasColumns);
    if (filled.length === 0) throw emptyFile(files[0].path);
    const { columns, warnings } = mergeColumns(filled);
    checkColumnCount(columns.length, files[0].path);
    // Each thread holds a page of every column that it scans.
    if (columns.length > MAX_NARROW_COLUMNS) await engine.limitThreads(availableParallelism());
    const built =
      (await scanParquet(engine, filled, columns)) ??
      (await load(engine, filled, columns, options, onProgress));
    const rowsOf = new Map(filled.map((source, index) => [source, built.rowsPerFile[index]]));
    const relation = { ...built, rowsPerFile: sources.map((source) => rowsOf.get(source) ?? 0) };
    const separator = filled.every((source) => source.separator) ? filled[0].separator : undefined;
    const added = sources.map((source) =>
      [...source.file.folderColumns].filter(([key]) => !source.columns.some(({ name }) => name === key)),
    );
    const table = new FileTable(
      engine,
      files,
      columns,
      relation,
      separator,
      added,
      warnings,
      sources,
      options,
    );
    if (table.rowCount === 0) throw emptyFile(table.name);
    checkRowCount(table.rowCount, table.name);
    warnings.push(
      ...(await reviewInputs({ files, rowsPerFile: relation.rowsPerFile, addedColumns: added }, options)),
    );
    if (sources.some(isSheet)) {
      const review = await reviewSheets(table, filled, options.dropInvalid);
      table.relation = review.relation;
      table.totalRows = review.totalRows;
      warnings.push(...review.warnings);
    }
    table.relation = withoutMissingNumbers(table.relation, [...table.byName.values()]);
    return table;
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

  /** Some columns, with their missing-value markers looked up, for SQL that turns those into null. */
  async columnsWithMarks(names: readonly string[]): Promise<SqlColumn[]> {
    const columns = names.map((name) => this.column(name));
    await this.withReadErrors(() => findMarks(this.engine, this.relation.sql, columns));
    return columns;
  }

  /** The SQL for a column that is copied. Unlike `column`'s, it has the cells of rows that were set aside. */
  storedCells(name: string): string {
    const { sql } = this.column(name);
    return this.relation.invalidCount ? rawCells(sql) : sql;
  }

  /** Plans how to read the requested columns, and lists the values of those read as text. */
  plan<const Requests extends ColumnRequests>(requests: Requests): Promise<BatchPlan<Requests>> {
    return this.withReadErrors(() => planBatches(this, requests));
  }

  /** Visits the rows a few thousand at a time, in any order, and holds none of them. */
  async scan<Requests extends ColumnRequests>(
    plan: BatchPlan<Requests>,
    visit: (batch: Batch<Requests>, firstRow: number) => void,
    { range = this.range(), onProgress }: ScanOptions = {},
  ): Promise<void> {
    await this.withReadErrors(() => scanBatches(this.engine, plan, range, visit, onProgress));
  }

  /** The batches of one scan as whole columns. Ranges that are read by one plan agree in their codes. */
  collect<Requests extends ColumnRequests>(
    plan: BatchPlan<Requests>,
    { range = this.range(), onProgress }: ScanOptions = {},
  ): Promise<Columns<Requests>> {
    return this.withReadErrors(() => collectBatches(this.engine, plan, range, onProgress));
  }

  /** Plans and collects. */
  async read<const Requests extends ColumnRequests>(
    requests: Requests,
    onProgress?: OnProgress,
  ): Promise<Columns<Requests>> {
    return this.collect(await this.plan(requests), { onProgress });
  }

  async hasRowWhere(condition: string): Promise<boolean> {
    return (
      (await this.engine.rows(`SELECT 1 FROM ${this.relation.sql} WHERE ${condition} LIMIT 1`)).length > 0
    );
  }

  /** The whole table as consecutive ranges of at most `length` rows. */
  ranges(length: number): RowRange[] {
    return Array.from({ length: Math.ceil(this.rowCount / length) }, (_, index) =>
      this.range(index * length, Math.min(this.rowCount, (index + 1) * length)),
    );
  }

  /** The rows from `from` up to `to`. Another engine can scan them if `relation.isInPlace`. */
  range(from = 0, to = this.rowCount): RowRange {
    const { relation, rowCount } = this;
    const part = `${relation.around(from, to - 1)} WHERE row_id BETWEEN ${from} AND ${to - 1}`;
    return { sql: to - from === rowCount ? relation.sql : part, from, to };
  }

  /** The cells of some rows as text, one array per column, as features are read. `rows` must ascend. */
  async readRows(names: readonly string[], rows: readonly number[]): Promise<(string | null)[][]> {
    const columns = names.map((name) => this.column(name));
    return (await readCells(this, columns, rows)).map((cells, index) => {
      const { missingMarks, marks } = columns[index];
      const present = missingMarks
        ? cells.map((cell) => (missingMarks.cells.includes(cell ?? '') ? null : cell))
        : cells;
      return marks === 'decimal-comma' ? present.map((cell) => cell?.replaceAll(',', '.') ?? null) : present;
    });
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
  async withErrorLocation<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof InputError) || error.place.file !== undefined) throw error;
      const { rowId, column } = error.place;
      const { elsewhere } = this.sources[0];
      if (error.code === 'missing_column' && elsewhere)
        throw InputError.from({
          ...error.data,
          fix: msg`${error.data.fix} ${elsewhere}`,
          place: { file: this.name },
        });
      if (rowId === undefined)
        throw column !== undefined || error.code.endsWith('_column') ? error.at({ file: this.name }) : error;
      const file = fileOfRow(this.firstRows, rowId);
      const row = rowId - this.firstRows[file] + 1;
      let located = error.at({
        file: this.files[file].path,
        row,
        line: await this.sources[file].lineOf?.(row),
      });
      if (column !== undefined) {
        const parts = columnParts(this.columnNames, column).map((name) => this.column(name));
        located = withValue(located, (await readCells(this, parts, [rowId])).flat());
      }
      throw this.totalRows.includes(rowId) ? blameTotalRow(located) : located;
    }
  }

  /** Runs a query over the files, and turns a failure into an error that names the damaged file. */
  async withReadErrors<Result>(query: () => Promise<Result>): Promise<Result> {
    try {
      return await query();
    } catch (error) {
      if (error instanceof InputError && error.place.column !== undefined && error.place.rowId === undefined)
        throw error.at({ file: error.place.file ?? this.name });
      throw this.relation.isInPlace ? unreadableFile(this.name, 'Parquet', error) : error;
    }
  }
}
