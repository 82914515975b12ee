import * as z from 'zod';
import { columnOption, durationOption } from '../options';

const timeOption = z.union([z.string(), z.date()], { error: 'expected an ISO 8601 time' });

/** The options that say how a table's rows become windows. */
export const windowOptions = z.strictObject({
  user: columnOption.optional(),
  singleUser: z.boolean().optional(),
  time: columnOption.optional(),
  end: columnOption.optional(),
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
