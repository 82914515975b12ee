// Prints the table in docs/monitoring.md. After a build: node packages/drift/simulation/run.js [RUNS] [FIRST_SEED] [PATTERN]
import { falseAlerts, faultsCaught, psiMarks, SCENARIOS } from './simulate.js';

const [runs = 200, firstSeed = 0, pattern = ''] = process.argv.slice(2);
const seeds = Array.from({ length: Number(runs) }, (_, run) => Number(firstSeed) + run);
const percent = (results, share) =>
  Number(((100 * results.reduce((sum, result) => sum + share(result), 0)) / results.length).toFixed(1));

const names = Object.keys(SCENARIOS).filter((name) => name.match(pattern));
console.log(
  '| log | any alert in a stable year | worse model caught | dead sensor caught: missing, zero, stuck |',
);
for (const name of names) {
  const years = seeds.map((seed) => falseAlerts(name, seed));
  const faults = seeds.map((seed) => faultsCaught(name, seed));
  const cells = [
    percent(years, (codes) => +(codes.length > 0)),
    percent(faults, ({ model }) => +model),
    ['missing', 'zero', 'stuck'].map((fault) => percent(faults, (caught) => +caught[fault])).join(', '),
  ];
  console.log(`| ${name} | ${cells.join(' | ')} |`);
  console.error(`  false alerts: ${years.flat().sort().join(' ')}`);
}

for (const name of names.filter((each) => /^\d+ users$/.test(each))) {
  const cells = [0, 0.5].map((shift) => {
    const marks = seeds.map((seed) => psiMarks(name, seed, shift));
    return `${percent(marks, ({ high }) => high)}% above 0.2 and ${percent(marks, ({ marked }) => marked)}% marked`;
  });
  console.log(`PSI with ${name}: unmoved, ${cells[0]}; moved by half an SD, ${cells[1]}`);
}
