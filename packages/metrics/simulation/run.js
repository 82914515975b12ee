// Prints the table of coverage in docs/intervals.md. After a build: node packages/metrics/simulation/run.js [RUNS]
import { DESIGNS, measureCoverage, trueScores } from './coverage.js';

const runs = Number(process.argv[2] ?? 500);
const OF_CLASSES = ['macroF1', 'balancedAccuracy', 'mcc', 'rocAuc', 'averagePrecision'];
const SHOWN = {
  'two classes': OF_CLASSES,
  'four classes': OF_CLASSES,
  '1% positives': OF_CLASSES,
  regression: ['mae', 'rmse', 'mse', 'r2', 'bias'],
};
const designs = Object.keys(DESIGNS);
const percent = (share) => Math.round(100 * share);
const print = (cells) => console.log(`| ${cells.join(' | ')} |`);

print(['data', 'metric', ...designs]);
console.log(`${'|---'.repeat(designs.length + 2)}|`);
for (const [name, metrics] of Object.entries(SHOWN)) {
  const truths = trueScores(name);
  const measured = designs.map((design) => measureCoverage(name, design, truths, runs));
  for (const metric of metrics) {
    const cells = measured.map(
      (found) => `${percent(found[metric].covered)} / ${percent(found[metric].falsePass)}`,
    );
    print([name, `\`${metric}\``, ...cells]);
  }
}
