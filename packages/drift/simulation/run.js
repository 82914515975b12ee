// Prints the table in docs/drift.md. After a build: node packages/drift/simulation/run.js [RUNS]
import { countAlerts, SCENARIOS } from './simulate.js';

const runs = Number(process.argv[2] ?? 200);
const share = (count) => `${count} (${((100 * count) / runs).toFixed(1)}%)`;
console.log(`| data | any alert in ${runs} stable sets | a 20% fall caught in its week |\n|---|---|---|`);
for (const scenario of Object.keys(SCENARIOS)) {
  const { falseAlarms, caught } = countAlerts(scenario, runs);
  console.log(`| ${scenario} | ${share(falseAlarms)} | ${share(caught)} |`);
}
