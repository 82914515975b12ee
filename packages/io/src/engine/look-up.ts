// SQL functions from a row number to that row's value. DuckDB calls them on the JavaScript thread, once per chunk,
// so a query that uses one needs the event loop free.
import duckdb, { type Connection, type Vector } from '@duckdb/node-bindings';
import { ChunkColumn } from './vectors';

type Codes = Int32Array | Int16Array | Uint8Array;
export type CodedTexts = { values: readonly (string | null)[]; codes: Codes };
export type LookedUp = Float64Array | Codes | CodedTexts;

interface Filler {
  type: duckdb.Type;
  /** `rows` has two words for each row number, the low one first. */
  fill(output: Vector, rows: Int32Array, count: number): void;
}

export function registerLookUp(connection: Connection, name: string, values: LookedUp): string {
  const { type, fill } = 'codes' in values ? textFiller(values) : numberFiller(values);
  const lookUp = duckdb.create_scalar_function();
  duckdb.scalar_function_set_name(lookUp, name);
  duckdb.scalar_function_add_parameter(lookUp, duckdb.create_logical_type(duckdb.Type.BIGINT));
  duckdb.scalar_function_set_return_type(lookUp, duckdb.create_logical_type(type));
  // Otherwise the planner copies the call into each filter on its result.
  duckdb.scalar_function_set_volatile(lookUp);
  duckdb.scalar_function_set_function(lookUp, (_info, input, output) => {
    const count = duckdb.data_chunk_get_size(input);
    fill(output, new ChunkColumn(duckdb.data_chunk_get_vector(input, 0), count).words(8), count);
  });
  duckdb.register_scalar_function(connection, lookUp);
  duckdb.destroy_scalar_function_sync(lookUp);
  return name;
}

function numberFiller(values: Float64Array | Codes): Filler {
  const isFloat = values instanceof Float64Array;
  const found = new (isFloat ? Float64Array : Int32Array)(duckdb.vector_size());
  return {
    type: isFloat ? duckdb.Type.DOUBLE : duckdb.Type.INTEGER,
    fill(output, rows, count) {
      for (let i = 0; i < count; i++) found[i] = values[rows[2 * i]];
      duckdb.copy_data_to_vector(output, 0, found.buffer, 0, found.BYTES_PER_ELEMENT * count);
    },
  };
}

function textFiller({ values, codes }: CodedTexts): Filler {
  const validity = new Uint8Array(duckdb.vector_size() / 8);
  return {
    type: duckdb.Type.VARCHAR,
    fill(output, rows, count) {
      validity.fill(0xff);
      for (let i = 0; i < count; i++) {
        const text = values[codes[rows[2 * i]]];
        if (typeof text === 'string') duckdb.vector_assign_string_element(output, i, text);
        else duckdb.validity_set_row_invalid(validity, i);
      }
      duckdb.vector_ensure_validity_writable(output);
      duckdb.copy_data_to_vector_validity(output, 0, validity.buffer, 0, Math.ceil(count / 8));
    },
  };
}
