import {
  cellText,
  indexAll,
  MISSING,
  messageFields,
  msg,
  option,
  plural,
  quoteList,
  TEST,
  TRAIN,
  VALIDATION,
  type Warning,
} from '@chronosplit/core/internal';
import {
  checkClasses,
  checkCrossUserOverlap,
  checkDuplicates,
  checkFeatures,
  checkSessions,
  noUnseenUser,
} from './cautions';
import { Extremes } from './extremes';
import { type Finding, type FindingCode, PARTITIONS, type Partition } from './finding';
import type { JoinedPartitions } from './join';
import type { FeatureSample } from './leaking-features';
import { checkLeaks } from './leaks';
import { checkSharedUsers } from './shared-users';

export interface Evidence {
  heldOutUsers?: readonly (string | number)[];
  disjointUsers?: boolean;
  /** A split into train and test alone has no validation partition that could be empty. */
  hasValidation: boolean;
  labelColumn: string | null;
  /** Of the training rows. */
  sample?: FeatureSample;
  /** For each test row, a training row that equals it in `features`; see `matchKeys`. */
  equalRows?: { features: string[]; matches: Int32Array };
}

export interface CheckResult {
  code: FindingCode;
  status: 'passed' | 'error' | 'warning' | 'skipped';
  /** What a skipped check lacked. */
  reason?: string;
}

export interface Audit {
  /** False if a finding is an error. */
  passed: boolean;
  counts: Record<Partition, number>;
  /** `unseen` users are in test and not in train. */
  users: Record<Partition | 'unseen', number>;
  checks: CheckResult[];
  /** Errors first. */
  findings: Finding[];
  /** About the input, not the split. */
  warnings: Warning[];
}

/** Every check, on columns. Tables in memory and files both come through here. */
export function auditWindows(joined: JoinedPartitions, evidence: Evidence): Audit {
  const { user, start, end, duration, label, sessions } = joined.windows;
  const windows = { user, start, end, duration, split: joined.split };
  const { sample, equalRows, disjointUsers } = evidence;
  const untimed = joined.isUntimed && 'no time column';
  const extremes = new Extremes(windows);
  const heldOut = (evidence.heldOutUsers ?? []).flatMap((name) => cellText(name) ?? []);
  const usersWhere = (test: (isIn: (partition: number) => boolean) => boolean) =>
    user.values.filter((_, code) => test((partition) => extremes.count(code, partition) > 0)).length;
  const counts = perPartition((code) => extremes.total(code));
  const users = {
    ...perPartition((code) => usersWhere((isIn) => isIn(code))),
    unseen: usersWhere((isIn) => isIn(TEST) && !isIn(TRAIN)),
  };

  const leaks = checkLeaks(windows, extremes, heldOut).filter(
    ({ details }) => evidence.hasValidation || details.partition !== 'validation',
  );
  const leak = (code: FindingCode) => leaks.filter((finding) => finding.code === code);
  const lacking = counts.train === 0 ? 'train is empty' : counts.test === 0 && 'test is empty';
  const isScoredLabel = (code: number, row: number) =>
    code !== MISSING && (windows.split[row] === VALIDATION || windows.split[row] === TEST);
  const sharedUsers = disjointUsers ? checkSharedUsers(windows, extremes) : [];
  // For each check its findings, or why it cannot be made.
  const outcomes: Partial<Record<FindingCode, Finding[] | string>> = {
    out_of_order: untimed || leak('out_of_order'),
    overlapping_windows: untimed || leak('overlapping_windows'),
    held_out_user_seen: heldOut.length ? leak('held_out_user_seen') : 'no user is listed as held out',
    ...(disjointUsers && { user_in_two_partitions: sharedUsers.length ? sharedUsers : lacking || [] }),
    empty_partition: leak('empty_partition'),
    session_in_two_partitions: sessions ? checkSessions(windows, sessions) : 'no sessions to check',
    cross_user_overlap: lacking || untimed || checkCrossUserOverlap(windows, extremes),
    class_absent_from_train:
      lacking ||
      (label && label.codes.findLastIndex(isScoredLabel) >= 0
        ? checkClasses(windows, label)
        : 'no labels in validation or test'),
    no_unseen_user: lacking || (users.unseen ? [] : [noUnseenUser(windows, users.test)]),
    duplicate_features:
      lacking ||
      (equalRows
        ? checkDuplicates(windows, equalRows.matches, joined.offsets[TEST], equalRows.features)
        : 'no features to compare'),
    feature_determines_label:
      label && sample?.features.length
        ? checkFeatures(windows, sample, label, evidence.labelColumn)
        : 'needs labels and features in train',
  };

  const warnings = [...joined.windows.warnings, ...unknownUsers(heldOut, user.values)];
  if (
    !lacking &&
    !disjointUsers &&
    !usersWhere((isIn) => +isIn(TRAIN) + +isIn(VALIDATION) + +isIn(TEST) > 1)
  ) {
    warnings.push({
      code: 'no_shared_user',
      ...messageFields(
        msg`No user is in two partitions, so order and overlap had nothing to compare. If the split is by user, give ${option('disjointUsers', true)}; if not, check that the partitions spell users alike.`,
      ),
    });
  }
  const found = Object.values(outcomes).flatMap((outcome) => (typeof outcome === 'string' ? [] : outcome));
  for (const example of found.flatMap(({ examples }) => examples)) {
    for (const row of example.other ? [example, example.other] : [example]) {
      row.index -= joined.offsets[PARTITIONS.indexOf(row.partition)];
      if (untimed) row.start = row.end = null;
    }
  }
  return {
    passed: !found.some(isError),
    counts,
    users,
    checks: Object.entries(outcomes).map(([code, outcome]) => checkResult(code as FindingCode, outcome)),
    findings: found.sort((a, b) => +isError(b) - +isError(a)),
    warnings,
  };
}

const isError = ({ severity }: Finding) => severity === 'error';

function perPartition(value: (code: number) => number): Record<Partition, number> {
  return Object.fromEntries(PARTITIONS.map((name, code) => [name, value(code)])) as Record<Partition, number>;
}

function checkResult(code: FindingCode, outcome: Finding[] | string): CheckResult {
  if (typeof outcome === 'string') return { code, status: 'skipped', reason: outcome };
  return { code, status: outcome.some(isError) ? 'error' : outcome.length ? 'warning' : 'passed' };
}

/** A misspelt name would pass the check without being looked at. */
function unknownUsers(heldOut: readonly string[], known: readonly string[]): Warning[] {
  const codes = indexAll(heldOut, known);
  const users = heldOut.filter((_, index) => codes[index] === MISSING);
  if (users.length === 0) return [];
  const message = `${plural(users.length, 'held-out user is', 'held-out users are')} in no partition: ${quoteList(users)}. Check the spelling.`;
  return [{ code: 'held_out_user_unknown', message, details: { users } }];
}
