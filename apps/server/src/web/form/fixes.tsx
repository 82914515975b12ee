import type { Complaint } from './complaint';
import type { Form } from './form';

/** A button for each value that the error proposes, where that value can be set as it is. */
export function Fixes({ form, fixes }: { form: Form; fixes: Complaint['fixes'] }) {
  const buttons = fixes.flatMap(({ name, value }) => {
    const field = form.fields.find((each) => each.name === name);
    if (!field || typeof value !== 'string') return [];
    const { shape, suggestions, columns, words, label } = field;
    const known =
      shape.is === 'choice'
        ? shape.values
        : columns && shape.is === 'text'
          ? form[columns]?.answer?.columns.map((column) => column.name)
          : suggestions?.();
    if (!known?.includes(value)) return [];
    return (
      <button
        key={name + value}
        type="button"
        class="small"
        aria-pressed={form.values[name] === value}
        onClick={() => form.set({ [name]: value })}
      >
        {label}: {words?.[value] ?? value}
      </button>
    );
  });
  return buttons.length ? <div class="row">{buttons}</div> : null;
}
