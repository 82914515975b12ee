import { createHash } from 'node:crypto';
import { benchmarkSplit, splitBenchmarkColumns } from '@chronosplit/benchmark/internal';
import { encodeText } from '@chronosplit/core/internal';
import { tableFromArrays } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import answers from './answers/splits.json';

function targetOf({ labels, counts, seed }) {
  const cells = labels.flatMap((label, i) => Array(counts[i]).fill(label));
  for (let last = cells.length - 1, state = seed; last > 0; last--) {
    state = (state * 48271) % 2147483647;
    const other = state % (last + 1);
    [cells[last], cells[other]] = [cells[other], cells[last]];
  }
  return cells;
}

function outcome({ train, test, summary }) {
  const rows = JSON.stringify([[...train], [...test]]);
  return { stratified: summary.stratified, sha256: createHash('sha256').update(rows).digest('hex') };
}

describe('the rows and their order are those of train_test_split', () => {
  test.each(answers.cases)('case %#: $task of $labels with counts $counts', (recipe) => {
    const { task, stratified, sha256 } = recipe;
    const cells = targetOf(recipe);
    const table = tableFromArrays({ x: Int32Array.from(cells.keys()) });
    expect(outcome(benchmarkSplit(table, cells, { task }))).toEqual({ stratified, sha256 });
    const columns = { target: encodeText(cells), columnNames: [] };
    expect(outcome(splitBenchmarkColumns(columns, { task }))).toEqual({ stratified, sha256 });
  });

  test.each(answers.csv)('after pandas reads a CSV target of $spellings', ({ cells, stratified, sha256 }) => {
    const split = splitBenchmarkColumns({ target: encodeText(cells), columnNames: [] });
    expect(outcome(split)).toEqual({ stratified, sha256 });
  });
});
