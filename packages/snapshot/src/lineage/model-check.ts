import { joinMessages, messageFields, msg, quote, quoteList, type Warning } from '@chronosplit/core/internal';
import type { ModelRecord } from '../record';
import {
  EARLIER,
  type LineageRows,
  type LineageScope,
  NO_EVIDENCE,
  ROW_UNKNOWN,
  SEEN_USER,
  TRAINED,
  USER_UNKNOWN,
} from './exposure';
import { Findings } from './findings';
import { RecordEvidence } from './record-evidence';
import { shortHash } from './stamp';

export type Lineage = 'checked' | 'unchecked';

/** All that is known of a model's training. */
export interface ModelEvidence {
  record?: ModelRecord;
  stamps?: {
    /** For every row of the table, what its prediction's stamp says. */
    exposure: Uint8Array;
    /** The snapshots on which the stamps say that the model was fitted. */
    fittedOn: string[];
  };
}

/** How one model was checked. */
export interface ModelLineage {
  lineage: Lineage;
  record?: { name: string; model: string; snapshot: string };
  /** The start of the id of each snapshot on which `predict` fitted it. */
  stamps?: string[];
}

/** What the rows show about one model. */
export class ModelCheck {
  readonly trained = new Findings();
  readonly notUnseen = new Findings();
  readonly notSeen = new Findings();
  readonly earlier = new Findings();
  readonly unknown = new Findings();
  readonly recorded?: RecordEvidence;
  readonly hasEvidence: boolean;

  constructor(
    readonly evidence: ModelEvidence,
    /** For messages. */
    readonly subject: string,
    private readonly scope: LineageScope,
  ) {
    this.recorded = evidence.record && new RecordEvidence(evidence.record, scope);
    this.hasEvidence = hasEvidence(evidence);
  }

  exposureOf(rows: LineageRows, index: number, row: number): number {
    const stamped = this.evidence.stamps?.exposure[row] ?? NO_EVIDENCE;
    return this.recorded ? this.recorded.exposureOf(rows, index) | (stamped & ~NO_EVIDENCE) : stamped;
  }

  /** Counts and gives a row's leaks: `TRAINED`, and `SEEN_USER` if it is wrongly called unseen. */
  leaksIn(exposure: number, rows: LineageRows, index: number, row: number): number {
    const leaks = exposure & (rows.unseen?.[index] === 1 ? TRAINED | SEEN_USER : TRAINED);
    if (leaks & TRAINED) this.trained.add(rows, index, row);
    if (leaks & SEEN_USER) this.notUnseen.add(rows, index, row);
    return leaks;
  }

  /** For a row that stays in the result. */
  review(exposure: number, rows: LineageRows, index: number, row: number): void {
    const claim = rows.unseen?.[index];
    if (exposure & (NO_EVIDENCE | ROW_UNKNOWN | (claim === 1 ? USER_UNKNOWN : 0)))
      this.unknown.add(rows, index, row);
    else if (exposure & EARLIER) this.earlier.add(rows, index, row);
    else if (claim === 0 && !(exposure & (SEEN_USER | USER_UNKNOWN))) this.notSeen.add(rows, index, row);
  }

  problems(): string[] {
    const { trained, notUnseen, subject, scope } = this;
    return [
      trained.count > 0 && `${subject} trained on, or over the times of, ${trained.describe(scope)}.`,
      notUnseen.count > 0 &&
        `${subject} trained on users who are called unseen here: ${notUnseen.describe(scope)}.`,
    ].filter((problem) => problem !== false);
  }

  warnings(): Warning[] {
    const { subject, scope, unknown, earlier, notSeen } = this;
    const { record, stamps } = this.evidence;
    const warnings: Warning[] = [];
    if (unknown.count) {
      const doubts = this.recorded?.doubts ?? [];
      const why = doubts.length
        ? msg`Its record cannot settle them. ${joinMessages(doubts, ' ')}`
        : 'They lack a user, a readable time or a stamp, or the model command was given their labels in {validation}.';
      const message = msg`${subject} may have trained on ${unknown.describe(scope)}. ${why}`;
      warnings.push({
        code: 'lineage_unknown',
        ...messageFields(message),
        details: { count: unknown.count },
      });
    }
    if (earlier.count) {
      const message = `${subject} trained on later windows of the same users than ${earlier.describe(scope)}. A deployed model never knows the future, so these scores may be too good.`;
      warnings.push({ code: 'scored_before_training', message, details: { count: earlier.count } });
    }
    if (notSeen.count) {
      const message = `${subject} never trained on some users who are called seen here: ${notSeen.describe(scope)}. That may lower its seen scores.`;
      warnings.push({ code: 'seen_user_is_new', message, details: { count: notSeen.count } });
    }
    const others = stamps?.fittedOn.filter((id) => record && id !== shortHash(record.snapshot.id)) ?? [];
    if (record && others.length) {
      const message = `${subject} was fitted on the snapshot ${quoteList(others)} by its stamp, and on ${quote(shortHash(record.snapshot.id))} by its record, so the record may be another model's. Both were checked.`;
      warnings.push({ code: 'record_differs', message });
    }
    return warnings;
  }

  summary(): ModelLineage {
    const { record, stamps } = this.evidence;
    return {
      lineage: this.hasEvidence && this.unknown.count === 0 ? 'checked' : 'unchecked',
      ...(record && {
        record: { name: record.name, model: record.model.sha256, snapshot: record.snapshot.id },
      }),
      ...(stamps?.fittedOn.length && { stamps: stamps.fittedOn }),
    };
  }
}

export const hasEvidence = ({ record, stamps }: ModelEvidence) => Boolean(record || stamps?.fittedOn.length);
