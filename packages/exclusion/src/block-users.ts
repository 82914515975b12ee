// Finds the user of each label block. A mistake here gives one user's labels to another, and no later check would
// show it.
import {
  InputError,
  looseForm,
  MISSING,
  msg,
  option,
  quoteList,
  SAVED_INDEX,
  type TextColumn,
} from '@chronosplit/core/internal';

/** A sample of each column of the blocks that the mapping does not use. */
export interface UnmappedColumns {
  names: readonly string[];
  cells: readonly (readonly (string | null)[])[];
}

const USER_NAME =
  /^(user|participant|subject|patient|person|customer|athlete|employee|member|[psu]id$)(id|name|no|nr|number|code)?$/;

/** Another tool may write the user `p01` as `P1`, and `7` as `007` or `7.0`. */
const looseUser = (user: string) => looseForm(user).replace(/(?<!\d)0+(?=\d)|(?<=\d)\.0+$/g, '');

/** For blocks that would apply to all users: refuses them if an unused column holds user ids. */
export function refuseUnmappedUsers({ names, cells }: UnmappedColumns, users: readonly string[]): void {
  const known = new Set(users.map(looseUser));
  names.forEach((column, index) => {
    const values = [...new Set(cells[index])].filter((cell) => cell !== null);
    const shared = values.filter((value) => known.has(looseUser(value)));
    if (values.length === 0 || (values.length === 1 && users.length === 1) || SAVED_INDEX.test(column))
      return;
    // Blocks may be kept for a whole study and the windows for a few users. But a row number also has 1, 2 and 3.
    const isCounter = values.length === cells[index].length && values.every((value) => /^\d+$/.test(value));
    const holdsUsers =
      2 * shared.length >= (isCounter ? values.length : Math.min(values.length, users.length));
    if (!holdsUsers && !USER_NAME.test(looseForm(column))) return;
    throw new InputError(
      'unmapped_block_user',
      `This column seems to say whose block each is (${quoteList(shared.length ? shared : values, 3)}), yet every block would label all users.`,
      msg`Give ${option('blockUser', column)}, or delete the column if the blocks do apply to everyone.`,
      { column },
    );
  });
}

/** If the windows have a single user, assigns blocks without a user to that one. */
export function fillOnlyUser(blockUser: TextColumn, users: readonly string[]): TextColumn {
  if (users.length !== 1 || !blockUser.codes.includes(MISSING)) return blockUser;
  const values = [...new Set([...blockUser.values, users[0]])];
  const only = values.indexOf(users[0]);
  return { values, codes: blockUser.codes.map((code) => (code === MISSING ? only : code)) };
}
