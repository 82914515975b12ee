/** A PSI above this is marked, unless shuffles reach it too. */
export const PSI_MARK = 0.2;

/**
 * The population stability index of two histograms; null if one is empty. Each bin that either has a count in gets
 * half a count more in both, since an empty one would make the index infinite.
 */
export function psi(reference: ArrayLike<number>, current: ArrayLike<number>): number | null {
  let [before, now, bins] = [0, 0, 0];
  for (let bin = 0; bin < reference.length; bin++) {
    before += reference[bin];
    now += current[bin];
    if (reference[bin] + current[bin] > 0) bins++;
  }
  if (!before || !now) return null;
  let sum = 0;
  for (let bin = 0; bin < reference.length; bin++) {
    if (reference[bin] + current[bin] === 0) continue;
    const p = (reference[bin] + 0.5) / (before + bins / 2);
    const q = (current[bin] + 0.5) / (now + bins / 2);
    sum += (q - p) * Math.log(q / p);
  }
  return sum;
}
