// How often an interval holds the score over all possible users, and how often an equal model seems better.
import { seededRandom } from '@chronosplit/core/internal';
import {
  addBatch,
  badness,
  createCounts,
  hasInterval,
  metricsOfTask,
  summarize,
} from '@chronosplit/metrics/internal';
import { drawSizes, POPULATIONS } from './populations.js';

/**
 * `rows` is for each user, or without users for all, before the population's `scale`. A `rowCount` beyond a million
 * has scores counted in the wide bins of large data.
 */
export const DESIGNS = {
  ...Object.fromEntries([2, 3, 5, 8, 15].map((users) => [`${users} users`, { users, rows: 100 }])),
  '50 users': { users: 50, rows: 30 },
  '2,000 users': { users: 2000, rows: 1, rowCount: 2_000_000 },
  '200 rows': { rows: 200 },
  '2,000 rows': { rows: 2000 },
};

function score({ layout }, { truth, models }, sizes, { rowCount, intervals }) {
  const users = sizes?.map((_, code) => `user ${code}`);
  const user = sizes && Int32Array.from(sizes.flatMap((size, code) => Array(size).fill(code)));
  const [counts, against] = models.map((model) => {
    const counted = createCounts({ ...layout, users, rowCount, perUser: false });
    addBatch(counted, { truth, user, ...model });
    return counted;
  });
  return summarize(counts, { against, intervals });
}

/** The scores of a million rows, each of another user. */
export function trueScores(name, rows = 1_000_000) {
  const population = POPULATIONS[name];
  const drawn = population.draw(Array(rows).fill(1), 1, seededRandom('truth', name));
  return score(population, drawn, undefined, { intervals: false }).overall;
}

/** For each metric, the shares of the runs with an interval that are `covered` and that give a `falsePass`. */
export function measureCoverage(name, design, truths, runs) {
  const population = POPULATIONS[name];
  const { users, rows, rowCount } = DESIGNS[design];
  const metrics = metricsOfTask(population.layout.task ?? 'classification').filter(hasInterval);
  const counts = metrics.map(() => ({ given: 0, covered: 0, falsePass: 0 }));
  for (let run = 0; run < runs; run++) {
    const random = seededRandom('coverage', name, design, run);
    const scaled = rows * population.scale;
    const sizes = users ? drawSizes(users, scaled, random) : Array(scaled).fill(1);
    const { overall, difference } = score(population, population.draw(sizes, 2, random), users && sizes, {
      rowCount,
    });
    metrics.forEach((metric, index) => {
      const [own, gap] = [overall, difference.overall].map(({ intervals }) => intervals[metric.name]);
      if (!own) return;
      counts[index].given++;
      counts[index].covered += own.low <= truths[metric.name] && truths[metric.name] <= own.high;
      counts[index].falsePass += badness(metric, 1) < 0 ? gap.low > 0 : gap.high < 0;
    });
  }
  return Object.fromEntries(
    counts.map(({ given, covered, falsePass }, index) => [
      metrics[index].name,
      { covered: covered / given, falsePass: falsePass / given },
    ]),
  );
}
