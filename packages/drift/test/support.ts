import { temporalSplit } from '@chronosplit/temporal/internal';
import { evaluateDrift } from '../src/internal';

/** Days count from 2026-03-01. */
export const day = (days) => new Date(Date.UTC(2026, 2, 1) + Math.round(days * 86_400_000));

export const at = (days, more = {}) => ({ user_id: 'ann', timestamp: day(days), label: 'a', ...more });

export const range = (count) => [...Array(count).keys()];

/** For each of `weeks` and `users`, 140 windows that alternate between two classes. */
export const weekly = (weeks, users) =>
  weeks.flatMap((week) =>
    users.flatMap((user_id) =>
      range(140).map((i) => at(7 * week + i / 20, { user_id, label: 'ab'[i % 2], week, i })),
    ),
  );

/** A model that trains on nothing and says `say(row)`. */
export const saying = (rows, say) => ({ fit() {}, predict: (ids) => [...ids].map((id) => say(rows[id])) });

/** Wrong on this many windows in every twenty, evenly in both classes. */
export const wrongOn = (errors, { label, i }) => ({ prediction: i % 20 < errors ? 'ba'[i % 2] : label });

export const drift = (rows, options = {}, splitOptions = {}) =>
  evaluateDrift(rows, temporalSplit(rows, splitOptions), options);
