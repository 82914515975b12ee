import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { formatFigure } from '../format';

const STEP = 20;

interface Props<Item> {
  /** What the items are, such as `runs`. */
  noun: string;
  items: Item[];
  textOf(item: Item): string;
  children(item: Item): ComponentChildren;
}

/** Shows a few at a time, and can be searched once it is long. */
export function LongList<Item extends { id: string }>({ noun, items, textOf, children }: Props<Item>) {
  const [length, setLength] = useState(STEP);
  const [search, setSearch] = useState('');
  const found = items.filter((item) => textOf(item).toLowerCase().includes(search.toLowerCase()));
  return (
    <>
      {(items.length > STEP || search) && (
        <input
          type="search"
          aria-label={`Search ${noun}`}
          placeholder={`Search ${noun}`}
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      )}
      <ul class="entries">
        {found.slice(0, length).map((item) => (
          <li key={item.id}>{children(item)}</li>
        ))}
      </ul>
      {found.length > length && (
        <button type="button" onClick={() => setLength(length + STEP)}>
          Show older ({formatFigure(found.length - length)})
        </button>
      )}
    </>
  );
}
