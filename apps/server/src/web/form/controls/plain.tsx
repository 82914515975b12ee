import type { ControlProps } from '../form';

const AS_TYPED = { autocapitalize: 'off', autocomplete: 'off', spellcheck: false } as const;

export function Text({ field, value, onChange, input }: ControlProps) {
  const list = field.suggestions && `${input.id}-suggestions`;
  return (
    <>
      <input
        {...input}
        {...AS_TYPED}
        type="text"
        list={list}
        placeholder={field.otherwise}
        value={String(value ?? '')}
        onInput={({ currentTarget }) => onChange(currentTarget.value || undefined)}
      />
      {list && (
        <datalist id={list}>
          {field.suggestions?.().map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function Switch({ field: { isOn = false }, value, onChange, input }: ControlProps) {
  return (
    <input
      {...input}
      type="checkbox"
      checked={Boolean(value ?? isOn)}
      onChange={({ currentTarget: { checked } }) => onChange(checked === isOn ? undefined : checked)}
    />
  );
}

export function Choice({ field, value, onChange, input, values }: ControlProps & { values: string[] }) {
  return (
    <select
      {...input}
      value={String(value ?? '')}
      onChange={({ currentTarget }) => onChange(currentTarget.value || undefined)}
    >
      <option value="">{field.otherwise ?? 'choose…'}</option>
      {values.map((each) => (
        <option key={each} value={each}>
          {field.words?.[each] ?? each}
        </option>
      ))}
    </select>
  );
}

/** A list with an item a line, since an item may hold a comma. */
export function Lines(props: ControlProps) {
  const { field, value, onChange, input } = props;
  return (
    <>
      <textarea
        {...input}
        {...AS_TYPED}
        rows={2}
        placeholder={field.otherwise}
        value={[value ?? []].flat().join('\n')}
        onInput={({ currentTarget: { value } }) => onChange(value ? value.split('\n') : undefined)}
      />
      <EmptyList {...props} />
    </>
  );
}

/** For a list where "none" is not the same as the default. */
export function EmptyList({ field, value, onChange }: ControlProps) {
  if (!field.none) return null;
  const isEmpty = Array.isArray(value) && value.length === 0;
  return (
    <label class="tick">
      <input type="checkbox" checked={isEmpty} onChange={() => onChange(isEmpty ? undefined : [])} />
      {field.none}
    </label>
  );
}
