import { seededRandom } from '@chronosplit/core/internal';

/** Two models' rows for each kind of input that release 0.1.0 scored. `answers/golden.json` has its scores. */
export function goldenCases() {
  const random = seededRandom('golden');
  const pick = (items) => items[Math.floor(random() * items.length)];
  const probabilities = (classes, label) => {
    const shares = classes.map((name) => random() ** 3 + (name === label ? random() : 0));
    const sum = shares.reduce((a, b) => a + b);
    return Object.fromEntries(classes.map((name, code) => [`p_${name}`, shares[code] / sum]));
  };
  const table = (classes, userCount, output) => {
    const rows = Array.from({ length: 400 }, () => {
      const user = Math.floor(random() * userCount);
      return {
        ...(userCount && { user_id: `u${user}`, unseen: user === 0 }),
        label: pick([...classes, ...classes, null]),
      };
    });
    return {
      rows: rows.map((row) => ({ ...row, ...output(row.label) })),
      against: rows.map((row) => output(row.label)),
    };
  };
  const three = ['run', 'sit', 'walk'];
  const guess = (label) => (random() < 0.6 ? label : pick([...three, 'Mixed/Unknown', null]));
  return {
    probabilities: table(three, 4, (label) => probabilities(three, label)),
    confidences: table(three, 3, (label) => ({ prediction: guess(label), confidence: random() })),
    'classes alone': table(three, 0, (label) => ({ prediction: guess(label) })),
    'one column of two': table(['0', '1'], 2, (label) => ({ p_1: probabilities(['0', '1'], label).p_1 })),
  };
}
