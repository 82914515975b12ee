// Made-up users, and any number of models that are equally good over all of them.

const normalOf = (random) => () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** Users differ in their mix of classes and in how well they can be told apart, and each model suits some better. */
function classifiers(shares) {
  const classes = shares.map((_, code) => String(code));
  function draw(sizes, modelCount, random) {
    const normal = normalOf(random);
    const rowCount = sizes.reduce((sum, size) => sum + size);
    const truth = new Int32Array(rowCount);
    const models = Array.from({ length: modelCount }, () => ({
      probabilities: classes.map(() => new Float64Array(rowCount)),
    }));
    let row = 0;
    for (const size of sizes) {
      const mix = shares.map((share) => share * Math.exp(0.35 * normal()));
      const total = mix.reduce((sum, share) => sum + share);
      const ofUser = 1.8 + 0.5 * normal();
      const skills = models.map(() => ofUser + 0.25 * normal());
      for (const end = row + size; row < end; row++) {
        for (let left = random() * total - mix[0]; left > 0;) left -= mix[++truth[row]];
        const luck = classes.map(normal);
        models.forEach(({ probabilities }, model) => {
          const odds = shares.map((share, code) => {
            const signal = code === truth[row] ? skills[model] : 0;
            return Math.sqrt(share) * Math.exp(signal + 0.85 * luck[code] + 0.5 * normal());
          });
          const sum = odds.reduce((a, b) => a + b);
          for (const [code, value] of odds.entries()) probabilities[code][row] = value / sum;
        });
      }
    }
    return { truth, models };
  }
  return { layout: { classes }, draw };
}

/** Users differ in their level, in the size of their errors and in their bias. */
function drawRegressors(sizes, modelCount, random) {
  const normal = normalOf(random);
  const rowCount = sizes.reduce((sum, size) => sum + size);
  const truth = new Float64Array(rowCount);
  const models = Array.from({ length: modelCount }, () => ({ quantity: new Float64Array(rowCount) }));
  let row = 0;
  for (const size of sizes) {
    const [level, spread, bias] = [normal(), Math.exp(0.3 * normal()), 0.3 * normal()];
    const spreads = models.map(() => spread * Math.exp(0.1 * normal()));
    for (const end = row + size; row < end; row++) {
      truth[row] = level + 2 * normal();
      const luck = normal();
      for (const [model, { quantity }] of models.entries())
        quantity[row] = truth[row] + bias + spreads[model] * (0.85 * luck + 0.5 * normal());
    }
  }
  return { truth, models };
}

/** `draw` takes each user's number of rows. `scale` gives a rare class more of them. */
export const POPULATIONS = {
  'two classes': { ...classifiers([0.7, 0.3]), scale: 1 },
  '1% positives': { ...classifiers([0.99, 0.01]), scale: 5 },
  'four classes': { ...classifiers([0.45, 0.3, 0.17, 0.08]), scale: 1 },
  regression: { layout: { task: 'regression' }, draw: drawRegressors, scale: 1 },
};

/** How many rows each user has. Some have far more than others. */
export function drawSizes(users, meanRows, random) {
  const normal = normalOf(random);
  return Array.from({ length: users }, () => Math.ceil(meanRows * Math.exp(0.6 * normal() - 0.18)));
}
