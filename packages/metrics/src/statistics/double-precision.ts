// Double-double arithmetic, for a difference of large sums that nearly cancel.

/** The rounding error of `a * b` (Dekker, 1971). */
export function productError(a: number, b: number): number {
  const splitter = 2 ** 27 + 1;
  const highA = splitter * a - (splitter * a - a);
  const highB = splitter * b - (splitter * b - b);
  const lowA = a - highA;
  const lowB = b - highB;
  return highA * highB - a * b + highA * lowB + lowA * highB + lowA * lowB;
}

/** A running sum that carries its rounding errors along. */
export class LongSum {
  private sum = 0;
  private error = 0;

  add(term: number): void {
    const sum = this.sum + term;
    const added = sum - this.sum;
    this.error += this.sum - (sum - added) + (term - added);
    this.sum = sum;
  }

  addProduct(a: number, b: number): void {
    this.add(a * b);
    this.add(productError(a, b));
  }

  get value(): number {
    return this.sum + this.error;
  }
}
