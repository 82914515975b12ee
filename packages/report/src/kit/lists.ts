/** The positions of the `limit` largest sizes, in their own order. Ties go to the earlier. */
export function largest(sizes: readonly number[], limit: number): number[] {
  return sizes
    .map((_, index) => index)
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, limit)
    .sort((a, b) => a - b);
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const longestLength = (texts: readonly string[]): number =>
  texts.reduce((longest, { length }) => Math.max(longest, length), 0);

/** The `limit` lowest items of a stream, sorted. The rest are not kept. */
export class Lowest<Item> {
  readonly items: Item[] = [];

  constructor(
    private readonly limit: number,
    private readonly compare: (a: Item, b: Item) => number,
  ) {}

  add(item: Item): void {
    const { items, limit, compare } = this;
    let at = items.length;
    while (at > 0 && compare(item, items[at - 1]) < 0) at--;
    if (at === limit) return;
    items.splice(at, 0, item);
    if (items.length > limit) items.pop();
  }
}
