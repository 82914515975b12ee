export function positionsWhere(values: ArrayLike<number>, isWanted: (value: number) => boolean): Int32Array {
  const positions = new Int32Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++) if (isWanted(values[i])) positions[count++] = i;
  return positions.subarray(0, count);
}

/** Of the codes that are not `MISSING`. */
export function labelledPositions(truth: Int32Array): Int32Array {
  const positions = new Int32Array(truth.length);
  let count = 0;
  for (let i = 0; i < truth.length; i++) {
    positions[count] = i;
    count += +(truth[i] >= 0);
  }
  return positions.subarray(0, count);
}
