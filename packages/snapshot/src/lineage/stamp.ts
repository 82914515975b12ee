// `predict` stamps each row that it writes. A column, unlike file metadata, survives CSV, joins and data frames.
import { gather, type TextColumn, TRAIN, VALIDATION } from '@chronosplit/core/internal';
import { digestOfShards, sumRowHashes } from '../digest';
import { NEW_USER, NO_EVIDENCE, ROW_UNKNOWN, SEEN_USER, TRAINED } from './exposure';

export const STAMP_COLUMN = 'chronosplit_stamp';

/** How the model that `predict` ran was exposed to a row. */
const ROLES = {
  unseen: NEW_USER,
  seen: SEEN_USER,
  train: SEEN_USER | TRAINED,
  /** The command was given this row's label, and may have used it for early stopping or for training. */
  validation: SEEN_USER | ROW_UNKNOWN,
  /** The command was handed no training rows, so it was fitted somewhere else. */
  unknown: NO_EVIDENCE,
};
type Role = keyof typeof ROLES;
const ROLE_NAMES = Object.keys(ROLES) as Role[];

const SHORT = 12;
const STAMP = new RegExp(`^([0-9a-f]{${SHORT}}):([0-9a-f]{${SHORT}}):(${ROLE_NAMES.join('|')})$`);

/** As much of a snapshot's id or row digest as a stamp holds. */
export const shortHash = (hash: string) => hash.slice(0, SHORT);

export interface Stamp {
  snapshot: string;
  /** See `RowDigest`. */
  rows: string;
  exposure: number;
}

export function parseStamp(text: string): Stamp | undefined {
  const [, snapshot, rows, role] = STAMP.exec(text) ?? [];
  return role ? { snapshot, rows, exposure: ROLES[role as Role] } : undefined;
}

/** Equal for two snapshots in which each `row_id` has the same user and start, however they were split. */
export class RowDigest {
  private readonly sums: Int32Array[] = [];
  private rowCount = 0;

  add(user: TextColumn, start: Float64Array, firstRow = 0): this {
    const { length } = start;
    const target = new Float64Array(length).map((_, row) => firstRow + row);
    const label = { codes: new Int32Array(length), values: [] };
    this.sums.push(sumRowHashes({ user, start, label, target, split: new Uint8Array(length) }));
    this.rowCount += length;
    return this;
  }

  finish(): string {
    return shortHash(digestOfShards(this.rowCount, this.sums));
  }
}

/** Which labels a model was handed. */
export interface Handed {
  train: boolean;
  validation: boolean;
}

/** The stamps for some `rows` of a snapshot. */
export function stampRows(
  id: string,
  {
    user,
    start,
    split,
    unseen,
  }: { user: TextColumn; start: Float64Array } & Record<'split' | 'unseen', Uint8Array>,
  rows: Uint32Array,
  handed: Handed,
): TextColumn {
  const prefix = `${shortHash(id)}:${new RowDigest().add(user, start).finish()}`;
  const roleOf = (place: number, isUnseen: number): Role => {
    if (place === VALIDATION && handed.validation) return 'validation';
    if (!handed.train) return 'unknown';
    if (place === TRAIN) return 'train';
    return isUnseen ? 'unseen' : 'seen';
  };
  const codeOf = new Int32Array(8).map((_, facts) => ROLE_NAMES.indexOf(roleOf(facts >> 1, facts & 1)));
  const facts = new Int32Array(rows.length).map((_, i) => (split[rows[i]] << 1) | unseen[rows[i]]);
  return { codes: gather(codeOf, facts), values: ROLE_NAMES.map((role) => `${prefix}:${role}`) };
}
