import { createInterface } from 'node:readline';
import {
  type ColumnRequests,
  columnParts,
  InputError,
  joinMessages,
  listRequests,
  type Message,
  msg,
  option,
} from '@chronosplit/core/internal';
import { type Answer, type Arguments, pack, type Tasks, unpack } from './messages';

/** What the Python glue starts the driver with. */
export interface Job {
  command: 'split' | 'evaluate';
  options: Record<string, unknown>;
  /** The column names of each table. */
  columns: string[][];
  /** On the driver's disk. It holds `sample`, the first rows as Arrow, and takes the files to keep. */
  folder: string;
}

export interface Finished {
  /** In the order in which they are to appear. */
  files: string[];
  result: unknown;
}

/** The driver's link to Spark through the Python glue: one JSON line out for each step, and one back when it is done. */
export class Cluster {
  private readonly lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

  async next<Reply>(): Promise<Reply> {
    const line = await this.lines.next();
    if (line.done) throw new Error('The Spark job ended without answering.');
    return JSON.parse(line.value);
  }

  tell(step: { do: string } & Record<string, unknown>): void {
    process.stdout.write(`${JSON.stringify(step)}\n`);
  }

  /** Shards each table by its user column, keeping the columns that `requests` read. */
  async distribute(
    tables: { user: string | null; requests: ColumnRequests }[],
    columns: Job['columns'],
  ): Promise<void> {
    const parts = tables.map(({ user, requests }, index) => {
      const keys = listRequests(requests).flatMap(({ request }) =>
        'columns' in request ? request.columns : columnParts(columns[index], request.column),
      );
      return { user: user === null ? [] : columnParts(columns[index], user), keys: [...new Set(keys)] };
    });
    this.tell({ do: 'distribute', tables: parts });
    await this.next();
  }

  /** Runs a task on every shard. */
  async ask<Task extends keyof Tasks>(
    task: Task,
    ...args: Arguments<Task>
  ): Promise<ReturnType<Tasks[Task]>[]> {
    this.tell({ do: 'ask', request: pack({ task, args }).toString('base64') });
    const answers = await this.next<string[]>();
    if (answers.length === 0)
      throw new InputError('empty_input', 'The table has no rows.', 'Pass a table with rows.');
    return answers.map((text) => {
      const answer = unpack<Answer>(Buffer.from(text, 'base64'));
      if ('result' in answer) return answer.result as ReturnType<Tasks[Task]>;
      throw InputError.from(answer.refusal);
    });
  }

  /** Writes the `kept` columns of every row, and beside them those that `placeRows` adds, with their SQL types. Gives the rows written. */
  async writeRows(
    kept: string[],
    added: Record<string, string>,
    ...args: Arguments<'placeRows'>
  ): Promise<number> {
    this.tell({ do: 'write', kept, added, request: pack({ task: 'placeRows', args }).toString('base64') });
    return this.next();
  }

  /** Replaces the job's `sample` by some columns of a share of the written training rows, chosen by a hash of `keys`. */
  async sampleTraining(columns: string[], keys: string[], share: number): Promise<void> {
    this.tell({ do: 'sample', columns, keys, share });
    await this.next();
  }
}

export function unsupported(what: Message): InputError {
  return new InputError(
    'unsupported_option',
    msg`On Spark, ${what} is not supported.`,
    'Leave it out, or use the CLI.',
  );
}

/** The CLI's options that are about its files or need a second table would otherwise be called unknown. */
export function refuseUnsupported(options: object, names: readonly string[]): void {
  const given = Object.keys(options).filter((name) => names.includes(name) || FILE_OPTIONS.includes(name));
  if (given.length)
    throw unsupported(
      joinMessages(
        given.map((name) => option(name)),
        ', ',
      ),
    );
}

const FILE_OPTIONS = [
  'out',
  'force',
  'memory',
  'rowIdColumn',
  'inputFormat',
  'encoding',
  'header',
  'sheet',
  'separator',
  'escape',
  'naValues',
];
