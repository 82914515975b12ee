import { useState } from 'preact/hooks';
import { count } from '../../format';
import type { ControlProps } from '../form';
import { EmptyList } from './plain';

/** With more columns than this, they can be searched. */
const MAX_UNSEARCHED = 15;

/** Any number of the file's columns. A column of probabilities can also be given its class. */
export function ColumnTicks(props: ControlProps) {
  const { form, field, value, onChange } = props;
  const [search, setSearch] = useState('');
  const entries = [value ?? []].flat() as string[];
  const hasClasses = field.name === 'probabilities';
  const known = [
    ...(form.table?.answer?.columns.map(({ name }) => name) ?? []),
    ...((field.name === 'by' && form.manifest?.features) || []),
  ];
  const columnOf = (entry: string) =>
    (hasClasses && !known.includes(entry) && known.find((name) => entry.endsWith(`=${name}`))) || entry;
  const ticked = entries.map(columnOf);
  const names = [...new Set([...known, ...ticked])];
  const shown = names.filter((name) => name.toLowerCase().includes(search.toLowerCase()));
  const set = (all: string[]) => onChange(all.length ? all : undefined);
  const toggle = (name: string) =>
    set(ticked.includes(name) ? entries.toSpliced(ticked.indexOf(name), 1) : [...entries, name]);

  if (names.length === 0)
    return (
      <p class="help">
        {form.table?.isLoading ? 'Reading the file…' : 'Its columns appear here once a file has been read.'}
      </p>
    );
  return (
    <>
      {names.length > MAX_UNSEARCHED && (
        <div class="row">
          <input
            type="search"
            aria-label={`Search ${field.label}`}
            placeholder="Search"
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
            // Enter would start the run.
            onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
          />
          <button
            type="button"
            class="plain"
            onClick={() => set([...entries, ...shown.filter((name) => !ticked.includes(name))])}
          >
            Tick {count(shown.length, 'column')}
          </button>
          <button type="button" class="plain" onClick={() => set([])}>
            Untick all
          </button>
        </div>
      )}
      <div class="ticks">
        {shown.map((name) => (
          <label key={name} class="tick">
            <input type="checkbox" checked={ticked.includes(name)} onChange={() => toggle(name)} />
            {name}
          </label>
        ))}
      </div>
      {hasClasses && ticked.length > 0 && (
        <div class="fields">
          {ticked.map((name, index) => (
            <label key={name} class="field">
              Class of {name}
              <input
                type="text"
                placeholder="by its name"
                value={entries[index] === name ? '' : entries[index].slice(0, -name.length - 1)}
                onInput={({ currentTarget: { value } }) =>
                  set(entries.with(index, value ? `${value}=${name}` : name))
                }
              />
            </label>
          ))}
        </div>
      )}
      <EmptyList {...props} />
    </>
  );
}
