import {
  formatCount,
  formatShare,
  InputError,
  type Message,
  msg,
  option,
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

const FIXES: Record<string, Message> = {
  out_of_range: msg`Widen ${option('since')} and ${option('until')}.`,
  invalid: msg`Run without ${option('dropInvalid')} to see what is wrong with the rows.`,
  unlabeled: msg`Check ${option('label')}, or that the blocks have the same users and time zone as the windows.`,
  multiple_blocks: msg`Check that ${option('blockUser')} names the blocks’ user column.`,
  partial_block: msg`Check ${option('window')} against the length of the blocks.`,
  rejected: msg`Check ${option('rejected')} and ${option('rejectLabel')}.`,
  missing_critical: msg`Check the columns in ${option('critical')}.`,
  short_session: msg`Check ${option('session')}, ${option('sessionGap')} and ${option('window')}, or lower ${option('minBlockDuration')}.`,
  purged: msg`Shorten ${option('window')} or ${option('gap')}.`,
};

const span = ({ timeWindow }: SplitSummary) =>
  timeWindow ? ` The windows run from ${timeWindow.start} to ${timeWindow.end}.` : '';

/** Cuts at ranks always leave a test window, but given and earlier ones may not. */
function emptyTestSet(summary: SplitSummary, keepsEarlierCuts: boolean): InputError {
  return new InputError(
    'empty_test_set',
    `Nothing is left to test on: no labelled window starts at or after the test cut.${span(summary)}`,
    keepsEarlierCuts
      ? msg`An extension never moves a cut backwards. Give it the latest data too, and check any ${option('until')} and ${option('cuts')}.`
      : msg`Give ${option('cuts')} an earlier second time.`,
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
      (hasGivenCuts && msg`Give ${option('cuts')} a later first time.${span(summary)}`) ||
      msg`A user trains only with an eligible window that ends, plus ${option('gap')}, before a later one starts. Check ${option('user')}, ${option('time')}, ${option('window')} and ${option('gap')}.`,
  );
}
