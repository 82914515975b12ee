import { parseOptions, requireColumn } from '@chronosplit/core/internal';
import { expect, test } from 'vitest';
import * as z from 'zod';

function messageOf(work) {
  try {
    work();
  } catch (error) {
    return error.message;
  }
  throw new Error('It was not refused.');
}

test.each([
  ['label', 'label', 'user_id bucket_start_ts hr', undefined],
  ['label', 'label', 'row_id predicted_label label_confidence p_label', undefined],
  ['label', 'label', 'user_id time x y z level', undefined],
  ['label', 'label', 'user_id time x y z activity', 'activity'],
  ['label', 'label', 'y_pred y_true', 'y_true'],
  ['label', 'label', 'user_id label:SITTING', 'label:SITTING'],
  ['label', 'lable', 'user_id label', 'label'],
  ['label', 'mood', 'user_id class moods', 'moods'],
  ['target', 'price', 'id rooms area', undefined],
  ['target', 'price', 'id SalePrice', 'SalePrice'],
  ['prediction', 'prediction', 'row_id label user_id prediction_time', undefined],
  ['prediction', 'prediction', 'row_id y_true y_pred', 'y_pred'],
  ['user', 'user_id', 'row_id session_id user_age showcase label', undefined],
  ['user', 'user_id', 'row_id ParticipantID', 'ParticipantID'],
  ['`user`', 'user_id', 'row_id subject', 'subject'],
  ['time', 'bucket_start_ts', 'bucket_end_ts updates time_in_bed', undefined],
  ['time', 'bucket_start_ts', 'end_time start_time', 'start_time'],
  ['time', 'bucket_start_ts', 'hr created_at', 'created_at'],
  ['blockStart', 'start_ts', 'end_ts label begin', 'begin'],
  ['blockEnd', 'end_ts', 'start_ts gender weekend', undefined],
  ['blockEnd', 'end_ts', 'start stop', 'stop'],
  ['rowIdColumn', 'row_id', 'user_id prediction', undefined],
  ['rowIdColumn', 'row_id', 'user_id index', 'index'],
  ['critical', 'hr', 'user_id label x', undefined],
  ['critical', 'heart_rat', 'user_id heart_rate', 'heart_rate'],
])('for %s %s among %s, the likeliest is %s', (optionName, name, columns, expected) => {
  const message = messageOf(() => requireColumn(columns.split(' '), name, optionName));
  expect(/the likeliest is "(.*)"/.exec(message)?.[1]).toBe(expected);
});

test.each([
  ['gapp', '; did you mean `gap`?'],
  ['drop-invalid', '; did you mean `dropInvalid`?'],
  ['invalid', '; did you mean `dropInvalid`?'],
  ['verbose', ''],
  ['out', ''],
])('the option %s gets the hint %j', (key, hint) => {
  const schema = z.strictObject({ gap: z.string(), dropInvalid: z.boolean() }).partial();
  expect(messageOf(() => parseOptions(schema, { [key]: 1 }))).toContain(`${key}: no such option${hint}\n`);
});
