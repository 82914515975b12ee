import type { Preview } from '@chronosplit/workflows/internal';
import type { ControlProps } from '../form';

/** A preview knows the columns of a blocks file by these names. */
const ROLES: Record<string, string> = { blockUser: 'user', blockLabel: 'label', target: 'label' };

/** One column of the file, or several that together make a user or a time. */
export function ColumnChoice({ form, field, value, onChange, input }: ControlProps) {
  const preview = field.columns && form[field.columns]?.answer;
  const chosen = [value ?? ''].flat() as string[];
  const role = (ROLES[field.name] ?? field.name) as keyof Preview['defaults'];
  // A required option has no default, so there a column of the usual name is only a guess.
  const usual = field.isRequired ? undefined : preview?.defaults[role];
  const guess = value || usual ? undefined : (preview?.defaults[role] ?? preview?.guesses[role]);
  const names = [
    ...new Set([...(preview?.columns.map(({ name }) => name) ?? []), ...chosen.filter(Boolean)]),
  ];
  const isLoading = !preview && field.columns && form[field.columns]?.isLoading;

  function choose(index: number, name: string) {
    const all = chosen.with(index, name).filter(Boolean);
    onChange(all.length > 1 ? all : all[0]);
  }
  return (
    <>
      {chosen.map((name, index) => (
        <select
          key={index}
          {...(index ? { 'aria-label': `${field.label}, column ${index + 1}` } : input)}
          value={name}
          onChange={({ currentTarget }) => choose(index, currentTarget.value)}
        >
          <option value="">
            {index ? 'none' : isLoading ? 'reading the file…' : usual ? `default: ${usual}` : field.otherwise}
          </option>
          {names.map((each) => (
            <option key={each} value={each}>
              {each}
            </option>
          ))}
        </select>
      ))}
      {guess && (
        <button type="button" class="plain" onClick={() => onChange(guess)}>
          Use {guess}
        </button>
      )}
      {field.shape.is === 'text' && field.shape.takesSeveral && chosen.every(Boolean) && (
        <button type="button" class="plain" onClick={() => onChange([...chosen, ''])}>
          Join with another column
        </button>
      )}
    </>
  );
}
