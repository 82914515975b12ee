import duckdb, { type Connection } from '@duckdb/node-bindings';
import { ChunkColumn } from './vectors';

/**
 * DuckDB calls this function on the JavaScript thread, once per chunk, so a query that uses it needs the event loop
 * free.
 */
export function registerLookUp(
  connection: Connection,
  name: string,
  values: Float64Array | Int32Array | Int16Array | Uint8Array,
): string {
  const isFloat = values instanceof Float64Array;
  const found = new (isFloat ? Float64Array : Int32Array)(duckdb.vector_size());
  const lookUp = duckdb.create_scalar_function();
  duckdb.scalar_function_set_name(lookUp, name);
  duckdb.scalar_function_add_parameter(lookUp, duckdb.create_logical_type(duckdb.Type.BIGINT));
  duckdb.scalar_function_set_return_type(
    lookUp,
    duckdb.create_logical_type(isFloat ? duckdb.Type.DOUBLE : duckdb.Type.INTEGER),
  );
  // Otherwise the planner copies the call into each filter on its result.
  duckdb.scalar_function_set_volatile(lookUp);
  duckdb.scalar_function_set_function(lookUp, (_info, input, output) => {
    const count = duckdb.data_chunk_get_size(input);
    const rows = new ChunkColumn(duckdb.data_chunk_get_vector(input, 0), count).words(8);
    for (let i = 0; i < count; i++) found[i] = values[rows[2 * i]];
    duckdb.copy_data_to_vector(output, 0, found.buffer, 0, found.BYTES_PER_ELEMENT * count);
  });
  duckdb.register_scalar_function(connection, lookUp);
  duckdb.destroy_scalar_function_sync(lookUp);
  return name;
}
