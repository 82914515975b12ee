// Prints the table in docs/monitoring.md. After a build: node packages/drift/simulation/run.js [RUNS] [FIRST_SEED] [PATTERN]
import { faultsCaught, SCENARIOS, stableYear } from './simulate.js';

const [runs = 200, firstSeed = 0, pattern = ''] = process.argv.slice(2);
const seeds = Array.from({ length: Number(runs) }, (_, run) => Number(firstSeed) + run);
const percent = (results, share) =>
  Number(((100 * results.reduce((sum, result) => sum + share(result), 0)) / results.length).toFixed(1));

console.log('| log | any alert in a stable year | marked by PSI | worse model caught | dead sensor: missing, zero, stuck |');
console.log('|---|---|---|---|---|');
for (const name of Object.keys(SCENARIOS).filter((each) => each.match(pattern))) {
  const years = seeds.map((seed) => stableYear(name, seed));
  const faults = seeds.map((seed) => faultsCaught(name, seed));
  const cells = [
    percent(years, ({ codes }) => +(codes.length > 0)),
    percent(years, ({ marked }) => marked),
    percent(faults, ({ model }) => +model),
    ['missing', 'zero', 'stuck'].map((fault) => percent(faults, (caught) => +caught[fault])).join(', '),
  ];
  console.log(`| ${name} | ${cells.join(' | ')} |`);
  console.error(`false alerts: ${years.flatMap(({ codes }) => codes).sort().join(' ')}`);
}
