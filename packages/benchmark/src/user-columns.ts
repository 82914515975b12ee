import {
  command,
  formatShare,
  Int64Interner,
  messageFields,
  msg,
  plural,
  quote,
  type Warning,
} from '@chronosplit/core/internal';
import type { Partition } from './partition';

/** A column that says whose row it is. Equal codes are one user, and a negative one is none. */
export interface UserColumn {
  name: string;
  codes: Int32Array;
}

const USER = 'user|subject|subj|participant|patient|customer|client|person|speaker';
/** Alone, these often name a flag or a kind, as in `student` (yes or no) and `device` (phone or tablet). */
const USER_IF_ID = 'member|student|device|account|employee|household|author|player|driver';
const USER_NAME = new RegExp(
  `^((${USER})(name)?|(${USER}|${USER_IF_ID})(id|idx|uuid|key|code|no|nbr|num|number)|uid)$`,
);

/** By the whole name, so that `user_age` and `new_customer` do not count. */
export function namesUsers(column: string): boolean {
  return USER_NAME.test(column.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''));
}

export function sharedUserWarnings(columns: readonly UserColumn[], { train, test }: Partition): Warning[] {
  return columns.flatMap(({ name, codes }) => {
    // Codes may be large and sparse. Those of the training rows get the lowest numbers.
    const numbering = new Int64Interner();
    for (let i = 0; i < train.length; i++) if (codes[train[i]] >= 0) numbering.numberOf(codes[train[i]], 0);
    const isShared = new Uint8Array(numbering.count);
    let count = 0;
    for (let i = 0; i < test.length; i++) {
      if (codes[test[i]] < 0) continue;
      const user = numbering.numberOf(codes[test[i]], 0);
      if (user >= isShared.length) continue;
      isShared[user] = 1;
      count++;
    }
    // A column with one value tells nobody apart.
    if (count === 0 || numbering.count === 1) return [];
    const users = isShared.reduce((sum, shared) => sum + shared, 0);
    const share = count / test.length;
    const message = msg`${plural(users, 'user')} of the column ${quote(name)} ${users === 1 ? 'is' : 'are'} in both train and test, with ${plural(count, 'test row')} (${formatShare(share)}). A model can score by recognising them, so the scores overstate how it does on new users; ${command('split')} holds users out.`;
    return {
      code: 'user_in_train_and_test',
      ...messageFields(message),
      details: { column: name, users, count, share },
    };
  });
}
