import type { Complaint } from './complaint';
import type { Field } from './fields';
import type { Form } from './form';

/** The values that a field offers. A message may also hold an example, which is not to be set as it is. */
function choicesOf({ shape, columns, suggestions }: Field, form: Form): unknown[] {
  if (shape.is === 'switch') return [true];
  if (shape.is === 'choice') return shape.values;
  if (shape.is !== 'text') return [];
  return (columns ? form[columns]?.answer?.columns.map(({ name }) => name) : suggestions?.()) ?? [];
}

/** A button for each value that the error proposes. */
export function Fixes({ form, fixes }: { form: Form; fixes: Complaint['fixes'] }) {
  const buttons = fixes.flatMap(({ name, value = true }) => {
    const field = form.fields.find((each) => each.name === name);
    if (!field || !choicesOf(field, form).includes(value)) return [];
    const isSet = form.values[name] === value;
    return (
      <button
        key={`${name} ${value}`}
        type="button"
        class="small"
        aria-pressed={isSet}
        onClick={() => form.set({ [name]: isSet ? undefined : value })}
      >
        {value === true ? field.label : `${field.label}: ${field.words?.[String(value)] ?? value}`}
      </button>
    );
  });
  return buttons.length ? <div class="row">{buttons}</div> : null;
}
