import type { Preview } from '@chronosplit/workflows/internal';
import type { Options } from '../state/api';
import type { Fetched } from '../state/hooks';
import type { Complaint } from './complaint';
import type { Field } from './fields';
import type { SnapshotManifest } from './needs';

/** What the fields of one form share. */
export interface Form {
  kind: string;
  fields: Field[];
  values: Options;
  set(changes: Options): void;
  complaint?: Complaint;
  table?: Fetched<Preview>;
  blocks?: Fetched<Preview>;
  manifest?: SnapshotManifest;
}

/** What each control gets. `input` goes on the element that the field's label is for. */
export interface ControlProps {
  form: Form;
  field: Field;
  value: unknown;
  onChange(value: unknown): void;
  input: { id: string; 'aria-describedby': string; 'aria-invalid': boolean };
}
