import * as z from 'zod';
import { columnOption, durationOption } from '../options';

const timeOption = z.union([z.string(), z.date()], { error: 'expected an ISO 8601 time' });

/** One column, or several that make one user or time: `'store,item'` or `['store', 'item']`. */
export const columnPartsOption = z
  .union([columnOption, z.array(columnOption).min(1)], { error: 'expected a column, or a list of them' })
  .transform(String);

/** The options that say how a table's rows become windows. */
export const windowOptions = z.strictObject({
  user: columnPartsOption.optional(),
  singleUser: z.boolean().optional(),
  time: columnPartsOption.optional(),
  end: columnPartsOption.optional(),
  label: columnOption.optional(),
  session: columnOption.optional(),
  rejected: columnOption.optional(),
  critical: z.array(columnOption).optional(),
  features: z.array(columnOption).optional(),
  ignore: z.array(columnOption).optional(),
  window: durationOption.optional(),
  sessionGap: durationOption.optional(),
  timezone: z.string().optional(),
  timeFormat: z.string().optional(),
  since: timeOption.optional(),
  until: timeOption.optional(),
  dropInvalid: z.boolean().optional(),
});

export type WindowOptions = z.input<typeof windowOptions>;
