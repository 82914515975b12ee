import { useLayoutEffect, useRef } from 'preact/hooks';
import { FieldRow } from './field-row';
import type { Field } from './fields';
import type { Form } from './form';
import { PolicyPicker } from './policy-picker';

interface Props {
  form: Form;
  fields: Field[];
}

export function FieldList({ form, fields }: Props) {
  return (
    <div class="fields">
      {fields.map((field) => (
        <FieldRow key={field.name} form={form} field={field} />
      ))}
    </div>
  );
}

/** Less common fields. It says which of them are set, and opens for a complaint about one. */
export function Fold({ form, fields, title }: Props & { title: string }) {
  const details = useRef<HTMLDetailsElement>(null);
  const { complaint, values } = form;
  useLayoutEffect(() => {
    if (details.current && fields.some(({ name }) => complaint?.fields.includes(name)))
      details.current.open = true;
  }, [complaint]);
  const set = fields.filter(({ name }) => values[name] !== undefined && values[name] !== '');
  return (
    <details ref={details} class="fold">
      <summary>
        {title}
        {set.length > 0 && <span class="quiet"> · set: {set.map(({ label }) => label).join(', ')}</span>}
      </summary>
      {fields.some(({ name }) => name === 'ratios') && <PolicyPicker form={form} />}
      <FieldList form={form} fields={fields} />
    </details>
  );
}
