import type { Options } from '../../state/api';
import type { ControlProps } from '../form';
import type { Schema } from '../schema';
import { Choice, Lines, Text } from './plain';

/** A value of several parts, side by side. */
export function Parts({ parts, ...props }: ControlProps & { parts: Record<string, Schema> }) {
  const { field, input } = props;
  const given = { ...(props.value as Options) };
  return (
    <div class="parts">
      {Object.entries(parts).map(([name, schema]) => {
        const id = `${input.id}-${name}`;
        const part = {
          ...props,
          input: { ...input, id, 'aria-label': field.words?.[name] ? undefined : field.label },
          value: given[name],
          onChange(value: unknown) {
            const whole = { ...given, [name]: value };
            props.onChange(Object.values(whole).some((each) => each !== undefined) ? whole : undefined);
          },
        };
        return (
          <div key={name} class="field">
            {field.words?.[name] && <label for={id}>{field.words[name]}</label>}
            {schema.enum ? <Choice {...part} values={schema.enum} /> : <Text {...part} />}
          </div>
        );
      })}
    </div>
  );
}

/** Users as a share of all, or by name. Filling in one clears the other. */
export function NumberOrList(props: ControlProps) {
  const { field, value, input } = props;
  const isList = Array.isArray(value);
  const listId = `${input.id}-list`;
  return (
    <div class="parts">
      <div class="field">
        <label for={input.id}>Percent</label>
        <Text {...props} value={isList ? undefined : value} />
      </div>
      <div class="field">
        <label for={listId}>Or one a line</label>
        <Lines
          {...props}
          field={{ ...field, otherwise: undefined }}
          input={{ ...input, id: listId }}
          value={isList ? value : undefined}
        />
      </div>
    </div>
  );
}
