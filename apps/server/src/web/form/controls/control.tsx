import type { Field } from '../fields';
import type { ControlProps } from '../form';
import { ColumnChoice } from './column-choice';
import { ColumnTicks } from './column-ticks';
import { NumberOrList, Parts } from './compound';
import { Choice, Lines, Switch, Text } from './plain';
import { ReferenceChoice } from './reference-choice';

/** Whether it has several inputs, which a legend names together. */
export function isGroup({ shape, columns }: Field): boolean {
  return (
    ['parts', 'pair', 'number-or-list'].includes(shape.is) || (shape.is === 'list' && columns !== undefined)
  );
}

export function Control(props: ControlProps) {
  const { shape, columns } = props.field;
  if (columns) return shape.is === 'list' ? <ColumnTicks {...props} /> : <ColumnChoice {...props} />;
  switch (shape.is) {
    case 'reference':
      return <ReferenceChoice {...props} reference={shape.to} />;
    case 'switch':
      return <Switch {...props} />;
    case 'choice':
      return <Choice {...props} values={shape.values} />;
    case 'list':
      return <Lines {...props} />;
    case 'parts':
      return <Parts {...props} parts={shape.parts} />;
    case 'pair':
      return <Parts {...props} parts={{ 0: {}, 1: {} }} />;
    case 'number-or-list':
      return <NumberOrList {...props} />;
    default:
      return <Text {...props} />;
  }
}
