/** The positions of the `most` largest sizes, in their own order. Ties go to the earlier. */
export function largest(sizes: readonly number[], most: number): number[] {
  return sizes
    .map((_, index) => index)
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, most)
    .sort((a, b) => a - b);
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Keeps the first few of a stream in order, without holding or sorting the rest. */
export class Lowest<Item> {
  readonly items: Item[] = [];

  constructor(
    private readonly most: number,
    private readonly compare: (a: Item, b: Item) => number,
  ) {}

  add(item: Item): void {
    const { items, most, compare } = this;
    let at = items.length;
    while (at > 0 && compare(item, items[at - 1]) < 0) at--;
    if (at === most) return;
    items.splice(at, 0, item);
    if (items.length > most) items.pop();
  }
}
