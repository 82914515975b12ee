import type { BenchmarkSummary, ClassShare } from '@chronosplit/benchmark/internal';
import { formatCount, formatShare, plural } from '@chronosplit/core/internal';
import type { FileRecord } from '@chronosplit/snapshot/internal';
import { linearAxis, percentTick } from '../charts/axis';
import { barChart } from '../charts/rows';
import { html } from '../kit/html';
import { displayName, listNames } from '../kit/names';
import { code, facts, legend, note, page, section, tiles, warningsBlock } from '../kit/page';
import { SPLIT_COLORS } from '../kit/palette';
import { table } from '../kit/table';
import { allColumnsNote } from '../split/all-columns';

/** The part of a benchmark's manifest that its page shows. */
export interface BenchmarkRecord extends BenchmarkSummary {
  id: string;
  target: string;
  features: string[];
  inputs: FileRecord[];
  outputs: FileRecord[];
}

const SIDES = ['train', 'test'] as const;
const MAX_LISTED = 40;

export function benchmarkReport(record: BenchmarkRecord): string {
  const { task, target, counts, ratios, stratified, seed, classDistribution, duplicateTestCount } = record;
  const method = `${stratified ? 'stratified' : 'plain'} shuffle, seed ${seed}`;
  const files = [...record.inputs.slice(0, MAX_LISTED), ...record.outputs];
  return page(
    { title: 'Benchmark split', subtitle: `${task} of ${displayName(target)} · ${method}` },
    tiles([
      {
        label: 'rows',
        value: formatCount(counts.total),
        detail: counts.excluded > 0 && `${formatCount(counts.excluded)} without a target`,
      },
      ...SIDES.map((side) => ({
        label: side,
        value: formatCount(counts[side]),
        detail: formatShare(ratios[side]),
        color: SPLIT_COLORS[side],
      })),
      {
        label: 'duplicates',
        value: formatCount(duplicateTestCount ?? 0),
        detail: 'test rows equal to a training row',
      },
    ]),
    allColumnsNote(),
    warningsBlock(record.warnings),
    classDistribution && classSection(classDistribution, counts.test),
    section(
      'Record',
      facts([
        ['Snapshot', code(record.id)],
        [
          'Same rows as',
          code(
            `train_test_split(test_size=0.2, random_state=${seed}, stratify=${stratified ? 'y' : 'None'})`,
          ),
        ],
        [plural(record.features.length, 'feature'), listNames(record.features, MAX_LISTED)],
      ]),
      table(
        'lrl',
        ['File', 'Bytes', 'SHA-256'],
        files.map(({ name, bytes, sha256 }) => [displayName(name), formatCount(bytes), code(sha256)]),
      ),
      record.inputs.length > MAX_LISTED && note('The other inputs are in manifest.json.'),
    ),
  );
}

function classSection(classes: ClassShare[], testCount: number) {
  const isCut = classes.length > MAX_LISTED;
  const shown = isCut ? [...classes].sort((a, b) => b.train - a.train).slice(0, MAX_LISTED) : classes;
  const rows = shown.map(({ label, train, test, trainShare }) => ({
    label,
    text: html`${formatShare(trainShare)} of train (${formatCount(train)}), <br>${formatCount(test)} in test`,
    bars: [
      { value: trainShare, color: SPLIT_COLORS.train },
      { value: test / testCount, color: SPLIT_COLORS.test },
    ],
  }));
  const shares = rows.flatMap(({ bars }) => bars.map(({ value }) => value));
  return section(
    'Classes',
    legend(SIDES.map((label) => ({ label, color: SPLIT_COLORS[label] }))),
    barChart(rows, { axis: linearAxis([0, ...shares], percentTick) }),
    isCut && note(`The ${MAX_LISTED} largest of ${formatCount(classes.length)}; all are in manifest.json.`),
  );
}
