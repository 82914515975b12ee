// Prints the table of rankings in docs/intervals.md. After a build: node packages/benchmark/simulation/run.js [RUNS]

import { rankModels } from '@chronosplit/benchmark/internal';
import { seededRandom } from '@chronosplit/core/internal';
import { probabilityModel } from '@chronosplit/metrics/internal';
import { POPULATIONS } from '../../metrics/simulation/populations.js';

const runs = Number(process.argv[2] ?? 500);
const ROWS = 300;
const MODEL_COUNTS = [2, 5, 10];
const RANKED_BY = [
  ['four classes', 'macroF1'],
  ['two classes', 'rocAuc'],
  ['two classes', 'averagePrecision'],
  ['regression', 'r2'],
];

/** Whether any of some equally good models is called clearly worse than the leader. */
function isMisranked(name, rankBy, modelCount, run) {
  const { layout, draw } = POPULATIONS[name];
  const { truth, models } = draw(
    Array(ROWS).fill(1),
    modelCount,
    seededRandom('ranking', rankBy, modelCount, run),
  );
  const named = models.map(({ probabilities, quantity }, index) => ({
    name: `model ${index}`,
    predictions: probabilities
      ? probabilityModel(layout.classes, probabilities)
      : { columns: { probabilities: [] }, probabilities: [], quantity },
  }));
  const labels = layout.classes ? { codes: truth, values: layout.classes } : truth;
  return rankModels(labels, named, { rankBy }).models.some(({ clearlyWorse }) => clearlyWorse);
}

console.log(`| ranked by | ${MODEL_COUNTS.map((count) => `${count} models`).join(' | ')} |`);
console.log(`${'|---'.repeat(MODEL_COUNTS.length + 1)}|`);
for (const [name, rankBy] of RANKED_BY) {
  const cells = MODEL_COUNTS.map((modelCount) => {
    let count = 0;
    for (let run = 0; run < runs; run++) count += isMisranked(name, rankBy, modelCount, run);
    return `${((100 * count) / runs).toFixed(1)}%`;
  });
  console.log(`| \`${rankBy}\`, ${name} | ${cells.join(' | ')} |`);
}
