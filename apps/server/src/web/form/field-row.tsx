import { useEffect, useRef } from 'preact/hooks';
import { Control, isGroup } from './controls/control';
import type { Field } from './fields';
import { Fixes } from './fixes';
import type { Form } from './form';

/** A control with its label, its help, and any complaint that it can mend. */
export function FieldRow({ form, field }: { form: Form; field: Field }) {
  const { name, label, help, shape } = field;
  const { complaint } = form;
  const id = `field-${name}`;
  const blamed = complaint?.fields.filter((each) => form.fields.some((other) => other.name === each)) ?? [];
  const hasComplaint = blamed[0] === name;
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!hasComplaint) return;
    row.current?.querySelector<HTMLElement>('input, select, textarea')?.focus({ preventScroll: true });
    row.current?.scrollIntoView({ block: 'center' });
  }, [complaint]);

  const control = (
    <Control
      form={form}
      field={field}
      value={form.values[name]}
      onChange={(value) => form.set({ [name]: value })}
      input={{ id, 'aria-describedby': `${id}-notes`, 'aria-invalid': blamed.includes(name) }}
    />
  );
  const isWide =
    hasComplaint ||
    (shape.is === 'reference' && shape.to === 'tables') ||
    (shape.is === 'list' && field.columns);
  return (
    <div ref={row} class={isWide ? 'field wide' : 'field'} data-option={name}>
      {shape.is === 'switch' ? (
        <label class="tick" for={id}>
          {control}
          {label}
        </label>
      ) : isGroup(field) ? (
        <fieldset aria-describedby={`${id}-notes`}>
          <legend>{label}</legend>
          {control}
        </fieldset>
      ) : (
        <>
          <label for={id}>{label}</label>
          {control}
        </>
      )}
      <div id={`${id}-notes`} class="notes">
        {help && <p class="help">{help}</p>}
        {hasComplaint && complaint && (
          <div class="notice failure">
            <p role="alert">{complaint.text}</p>
            <Fixes form={form} fixes={complaint.fixes} />
          </div>
        )}
      </div>
    </div>
  );
}
