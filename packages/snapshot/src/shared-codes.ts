import { Int64Interner, indexAll, MISSING } from '@chronosplit/core/internal';
import type { DigestColumns } from './digest';
import type { Side } from './unmatched';

/** Gives the users and labels of two splits codes that mean the same in both. */
export function shareCodes(earlier: DigestColumns, later: DigestColumns) {
  const union = (key: 'user' | 'label') => [...new Set([...earlier[key].values, ...later[key].values])];
  const [users, classes] = [union('user'), union('label')];
  const shared = (values: string[], all: string[]) =>
    Int32Array.from([0, ...indexAll(values, all).map((code) => code + 1)]);
  const sides: Side[] = [earlier, later].map((columns) => ({
    ...columns,
    userOf: shared(columns.user.values, users),
    // Where only one split has classes, the other's labels count as missing.
    labelOf: columns.label.values.length ? shared(columns.label.values, classes) : new Int32Array(2),
  }));
  if (!earlier.target || !later.target) return { sides, users, labelCount: classes.length };

  const { codes, labelCount } = numberTargets([earlier.target, later.target]);
  const labelOf = new Int32Array(labelCount + 1).map((_, code) => code);
  const numbered = sides.map((side, index) => ({
    ...side,
    label: { codes: codes[index], values: [] },
    labelOf,
  }));
  return { sides: numbered, users, labelCount };
}

/** Equal numbers get equal codes, by their bits. */
function numberTargets(targets: Float64Array[]) {
  const numbering = new Int64Interner();
  const codes = targets.map((target) => {
    const words = new Int32Array(target.buffer, target.byteOffset, 2 * target.length);
    const codeOf = new Int32Array(target.length);
    for (let row = 0; row < target.length; row++) {
      codeOf[row] = Number.isNaN(target[row])
        ? MISSING
        : numbering.numberOf(words[2 * row], words[2 * row + 1]);
    }
    return codeOf;
  });
  return { codes, labelCount: numbering.count };
}
