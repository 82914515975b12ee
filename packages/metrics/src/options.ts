import { columnOption, columnPartsOption } from '@chronosplit/core/internal';
import * as z from 'zod';
import { DEFAULT_REJECT_THRESHOLD } from './counts';

export const DEFAULT_REJECT_LABEL = 'Mixed/Unknown';

export const evaluateOptions = z.strictObject({
  task: z
    .enum(['classification', 'regression'])
    .optional()
    .describe('Default: regression if the labels have fractions'),
  label: columnOption.optional().describe('The column of true classes or numbers. Default: label'),
  user: columnPartsOption.optional().describe('The column of users. Default: user_id, if present'),
  unseen: columnOption.optional().describe('The column that marks unseen users. Default: unseen, if present'),
  time: columnPartsOption
    .optional()
    .describe(
      'The column of times, for intervals with one user or none. Default: bucket_start_ts or timestamp',
    ),
  timezone: z.string().optional().describe('The zone of times that have none. Default: UTC'),
  timeFormat: z.string().optional().describe('How times are written'),
  prediction: columnOption
    .optional()
    .describe('The column of predicted classes or numbers. Default: prediction'),
  confidence: columnOption.optional().describe('The column of confidences. Default: confidence'),
  probabilities: z
    .array(columnOption)
    .optional()
    .describe('Columns named after classes, or class=column. Default: p_<class>'),
  positive: z
    .union([z.string(), z.number(), z.boolean()])
    .transform(String)
    .optional()
    .describe('Of two classes, the positive one. Default: the last'),
  by: z.array(columnOption).optional().describe('Columns whose values each make a slice'),
  rejectThreshold: z
    .number()
    .min(0)
    .max(1)
    .default(DEFAULT_REJECT_THRESHOLD)
    .describe('A lower confidence is rejected'),
  rejectLabel: z
    .string()
    .trim()
    .normalize()
    .min(1)
    .default(DEFAULT_REJECT_LABEL)
    .describe('The label that abstains'),
  gates: z.array(z.string()).default([]).describe('Conditions such as unseen.macroF1>=0.6'),
});

export type EvaluateOptions = z.input<typeof evaluateOptions>;
