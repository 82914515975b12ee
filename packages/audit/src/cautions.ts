import {
  EXCLUDED,
  formatShare,
  MISSING,
  plural,
  quoteList,
  type Sessions,
  TEST,
  type TextColumn,
  TRAIN,
} from '@chronosplit/core/internal';
import type { Extremes } from './extremes';
import {
  exampleAt,
  type Finding,
  type FindingCode,
  firstRowOfGroups,
  firstRows,
  type PlacedWindows,
} from './finding';
import { type FeatureSample, findLeakingFeatures } from './leaking-features';

const severity = 'warning';

/** For each code, a bit for each partition in which it occurs. */
function partitionsOf(codes: Int32Array, codeCount: number, split: Uint8Array): Uint8Array {
  const bits = new Uint8Array(codeCount);
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) bits[codes[row]] |= 1 << split[row];
  return bits.map((found) => found & ~(1 << EXCLUDED));
}

export function checkSessions(windows: PlacedWindows, { ofRow, user }: Sessions): Finding[] {
  const { split } = windows;
  const bits = partitionsOf(ofRow, user.length, split);
  const isShared = (found: number) => (found & (found - 1)) !== 0;
  const count = bits.filter(isShared).length;
  if (count === 0) return [];
  const isInEarlier = (row: number) => split[row] < EXCLUDED && bits[ofRow[row]] % (1 << split[row]) > 0;
  const examples = firstRowOfGroups(split.length, count, (row) => (isInEarlier(row) ? ofRow[row] : -1)).map(
    (row) => {
      const isEarlier = (other: number) => ofRow[other] === ofRow[row] && split[other] < split[row];
      return exampleAt(windows, row, firstRows(split.length, isEarlier, 1)[0]);
    },
  );
  const message = `${plural(count, 'session is', 'sessions are')} in more than one partition. Windows of one session are much alike, which flatters the scores.`;
  const details = { sessions: user.length };
  return [
    { code: 'session_in_two_partitions', severity, count, unit: 'session', message, details, examples },
  ];
}

export function checkCrossUserOverlap(windows: PlacedWindows, extremes: Extremes): Finding[] {
  const { split, start } = windows;
  let latest = Number.NEGATIVE_INFINITY;
  for (let user = 0; user < extremes.userCount; user++)
    latest = Math.max(latest, extremes.lastStart(user, TRAIN));
  let count = 0;
  for (let row = 0; row < split.length; row++) count += +(split[row] === TEST) & +(start[row] < latest);
  if (count === 0) return [];
  const share = count / extremes.total(TEST);
  const [last] = firstRows(split.length, (row) => split[row] === TRAIN && start[row] === latest, 1);
  const rows = firstRows(split.length, (row) => split[row] === TEST && start[row] < latest);
  const message = `${plural(count, 'test window')} (${formatShare(share)}) ${count === 1 ? 'starts' : 'start'} before the latest training window of any user. This leaks if users are subject to the same events.`;
  const examples = rows.map((row) => exampleAt(windows, row, last));
  return [
    { code: 'cross_user_overlap', severity, count, unit: 'window', message, details: { share }, examples },
  ];
}

export function checkClasses(windows: PlacedWindows, { codes, values }: TextColumn): Finding[] {
  const { split } = windows;
  const bits = partitionsOf(codes, values.length, split);
  const isAbsent = (code: number) => bits[code] > 0 && (bits[code] & (1 << TRAIN)) === 0;
  const classes = values.filter((_, code) => isAbsent(code));
  const count = classes.length;
  if (count === 0) return [];
  const examples = firstRowOfGroups(split.length, count, (row) =>
    split[row] !== EXCLUDED && codes[row] !== MISSING && isAbsent(codes[row]) ? codes[row] : -1,
  ).map((row) => ({ ...exampleAt(windows, row), note: values[codes[row]] }));
  const message = `${plural(count, 'class occurs', 'classes occur')} in validation or test but not in train: ${quoteList(classes)}.`;
  return [
    {
      code: 'class_absent_from_train',
      severity,
      count,
      unit: 'class',
      message,
      details: { classes },
      examples,
    },
  ];
}

/** `testUsers` is given when every one of them trains too. */
export function noUnseenUser(windows: PlacedWindows, testUsers: number): Finding {
  const { split, user } = windows;
  const rows = firstRowOfGroups(split.length, testUsers, (row) =>
    split[row] === TEST ? user.codes[row] : -1,
  );
  return {
    code: 'no_unseen_user',
    severity,
    count: testUsers,
    unit: 'user',
    message: `Every test user (${plural(testUsers, 'user')}) is also in train, so the test says nothing about new users.`,
    details: {},
    examples: rows.map((row) => exampleAt(windows, row)),
  };
}

/** `matches` has, for each test row from `testOffset` on, a training row with equal features. */
export function checkDuplicates(
  windows: PlacedWindows,
  matches: Int32Array,
  testOffset: number,
  features: readonly string[],
): Finding[] {
  const isDuplicate = (index: number) =>
    matches[index] !== MISSING && windows.split[testOffset + index] === TEST;
  let count = 0;
  for (let index = 0; index < matches.length; index++) if (isDuplicate(index)) count++;
  if (count === 0) return [];
  const examples = firstRows(matches.length, isDuplicate).map((index) =>
    exampleAt(windows, testOffset + index, matches[index]),
  );
  const message = `${plural(count, 'test window has', 'test windows have')} the same values as a training row in ${features.length > 1 ? 'all ' : 'the '}${plural(features.length, 'feature')}.`;
  return [
    { code: 'duplicate_features', severity, count, unit: 'window', message, details: { features }, examples },
  ];
}

/** The examples are sampled training rows, with the label and the first such feature. */
export function checkFeatures(
  windows: PlacedWindows,
  sample: FeatureSample,
  label: TextColumn,
  labelColumn: string | null,
): Finding[] {
  return findLeakingFeatures(sample, label, labelColumn).map(({ code, details = {}, ...wording }) => {
    const features = details.features as string[];
    const cells = sample.cells[sample.features.indexOf(features[0])];
    const classOf = (index: number) =>
      windows.split[sample.rows[index]] === EXCLUDED ? -1 : label.codes[sample.rows[index]];
    const examples = firstRowOfGroups(cells.length, label.values.length, classOf).map((index) => ({
      ...exampleAt(windows, sample.rows[index]),
      note: `${features[0]} = ${cells[index] ?? '(empty)'}, label = ${label.values[classOf(index)]}`,
    }));
    const count = features.length;
    return { code: code as FindingCode, severity, count, unit: 'feature', ...wording, details, examples };
  });
}
