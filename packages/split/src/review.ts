import {
  formatCount,
  formatShare,
  InputError,
  plural,
  quote,
  type Warning,
} from '@chronosplit/core/internal';
import { PARTITIONS } from './partitions';
import type { SplitSettings } from './settings';
import type { SplitSummary } from './summary';

const SHARE_TOLERANCE = 0.05 + 1e-12;
const MAX_CLASSES_NAMED = 5;

/** Refuses a split with nothing to train or test on, and warns of whatever else would make its scores misleading. */
export function reviewSplit(
  summary: SplitSummary,
  { ratios, cuts }: Pick<SplitSettings, 'ratios' | 'cuts'>,
  keepsEarlierCuts = false,
): Warning[] {
  const { counts, shares, users } = summary;
  if (counts.train === 0) throw emptyTrainingSet(summary, Boolean(cuts));
  if (counts.test === 0 && (cuts || keepsEarlierCuts)) throw emptyTestSet(summary, keepsEarlierCuts);

  const warnings = absentClasses(summary);
  if (ratios && PARTITIONS.some((name) => Math.abs(shares[name] - ratios[name] / 100) > SHARE_TOLERANCE)) {
    const reached = PARTITIONS.map((name) => formatShare(shares[name])).join(' / ');
    warnings.push({
      code: 'shares_off_target',
      message: `Seen users' eligible windows split ${reached}, not ${PARTITIONS.map((name) => ratios[name]).join(' / ')}. Equal times, whole sessions, purging and users with few windows all move the shares.${keepsEarlierCuts ? ' So do late labels, since an extension never moves a cut backwards.' : ''}`,
      details: { shares },
    });
  }
  if (cuts && cuts[0] !== cuts[1] && counts.validation === 0) {
    const message = `Validation is empty: no seen user has a labelled window that fits between ${cuts.join(' and ')}.`;
    warnings.push({ code: 'empty_validation', message });
  }
  if (users.heldOutUntested > 0) {
    warnings.push({
      code: 'held_out_without_test',
      message: `${plural(users.heldOutUntested, 'held-out user has', 'held-out users have')} no test window, so the unseen scores rest on fewer users.`,
      details: { count: users.heldOutUntested },
    });
  }
  return warnings;
}

function absentClasses({
  classes,
  classDistribution: { train, validation, test },
  counts,
}: SplitSummary): Warning[] {
  const absent = classes
    .filter((label) => train[label] === 0 && validation[label] + test[label] > 0)
    .map((label) => ({ label, testShare: test[label] / (counts.test || 1) }))
    .sort((a, b) => b.testShare - a.testShare);
  if (absent.length === 0) return [];
  const named = absent
    .slice(0, MAX_CLASSES_NAMED)
    .map(({ label, testShare }) => `${quote(label)} (${formatShare(testShare)} of test)`);
  const message = `${plural(absent.length, 'class occurs', 'classes occur')} in validation or test but not in train: ${named.join(', ')}${absent.length > named.length ? ', …' : ''}.`;
  return [{ code: 'class_absent_from_train', message, details: { classes: absent } }];
}

const FIXES: Record<string, string> = {
  out_of_range: 'Widen --since and --until.',
  invalid: 'Run without --drop-invalid to see what is wrong with the rows.',
  unlabeled: 'Check --label, or that the blocks have the same users and time zone as the windows.',
  multiple_blocks: 'Check that --block-user names the blocks’ user column.',
  partial_block: 'Check --window against the length of the blocks.',
  rejected: 'Check --rejected and --reject-label.',
  missing_critical: 'Check the columns in --critical.',
  short_session: 'Check --session, --session-gap and --window, or lower --min-block-duration.',
  purged: 'Shorten --window or --gap.',
};

const span = ({ timeWindow }: SplitSummary) =>
  timeWindow ? ` The windows run from ${timeWindow.start} to ${timeWindow.end}.` : '';

/** Cuts at ranks always leave a test window, but given and earlier ones may not. */
function emptyTestSet(summary: SplitSummary, keepsEarlierCuts: boolean): InputError {
  return new InputError(
    'empty_test_set',
    `Nothing is left to test on: no labelled window starts at or after the test cut.${span(summary)}`,
    keepsEarlierCuts
      ? 'An extension never moves a cut backwards. Give it the latest data too, and check any --until and --cuts.'
      : 'Give --cuts an earlier second time.',
  );
}

function emptyTrainingSet(summary: SplitSummary, hasGivenCuts: boolean): InputError {
  const { counts, exclusions, users } = summary;
  const reasons = Object.entries(exclusions)
    .flatMap(([name, found]) => (found?.total ? { name, total: found.total } : []))
    .sort((a, b) => b.total - a.total);
  const tally =
    reasons.map(({ name, total }) => `${formatCount(total)} ${name}`).join(', ') || 'none was excluded';
  const isExplained = reasons[0]?.total * 2 >= counts.total;
  return new InputError(
    'empty_training_set',
    `Nothing is left to train on among ${plural(counts.total, 'row')} of ${plural(users.total, 'user')} (${tally}).`,
    (isExplained && FIXES[reasons[0].name]) ||
      (hasGivenCuts && `Give --cuts a later first time.${span(summary)}`) ||
      'A user trains only with an eligible window that ends, plus --gap, before a later one starts. Check --user, --time, --window and --gap.',
  );
}
