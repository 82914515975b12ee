import type { OptionRef } from '@chronosplit/workflows/internal';
import type { Problem } from '../../resources';
import { type Options, Refusal } from '../state/api';
import { idsIn, nameOf } from '../state/library';
import { FieldError } from './request';
import { fieldOf, inPageWords, partsOf } from './spelling';

/** An error as a form shows it. */
export interface Complaint {
  text: string;
  /** The fields that can mend it, the likeliest first. */
  fields: string[];
  fixes: OptionRef[];
}

export function complaintOf(
  error?: Error | Problem,
  kind?: string,
  values: Options = {},
): Complaint | undefined {
  if (!error) return undefined;
  const problem = error instanceof Refusal ? error.problem : error;
  if (problem instanceof Error)
    return { text: problem.message, fields: problem instanceof FieldError ? [problem.field] : [], fixes: [] };
  if (problem.status === 401) return { text: 'You have been signed out.', fields: [], fixes: [] };
  const message = { message: problem.detail, parts: problem.parts };
  const fixes = partsOf(message).filter((part) => typeof part !== 'string' && 'name' in part);
  // What no option mends is mended by another file.
  const holders = Object.keys(values).filter((name) =>
    idsIn(values[name]).some((id) => nameOf(id) === problem.file),
  );
  const fields = fixes.length ? fixes.map(fieldOf) : holders;
  // Its message also names the separator, but a wrong one would have shown in the columns.
  if (problem.code === 'ragged_row' && fields.includes('dropInvalid')) fields.unshift('dropInvalid');
  return { text: inPageWords(message, kind), fields, fixes };
}
