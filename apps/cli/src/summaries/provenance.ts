import type {
  DiffFoldersOptions,
  SnapshotDiff,
  Verification,
  VerifyOptions,
} from '@chronosplit/workflows/internal';
import type { Workflows } from '../run';
import { table } from './table';

const MAX_DIFFERENCES = 20;

export function verifySummary(
  result: Verification,
  { snapshot, out }: VerifyOptions,
  { plural }: Workflows,
): string {
  const { verified, id, checked, reproduced, rebuilt, differences } = result;
  const name = `${snapshot}${id ? ` (id ${id.slice(0, 12)})` : ''}`;
  const lines = verified
    ? [
        `Verified ${name}`,
        `  ${plural(checked.files, 'file is', 'files are')} as the manifest records`,
        checked.inputs
          ? `  ${plural(checked.inputs, 'input')} found by hash`
          : '  inputs not checked: name them to run the split again',
      ]
    : [
        `Not verified: ${name} has ${plural(differences.length, 'difference')}`,
        ...differences.slice(0, MAX_DIFFERENCES).map(({ file, message }) => `  ${file}: ${message}`),
      ];
  if (differences.length > MAX_DIFFERENCES) lines.push('  --json lists the rest');
  if (reproduced) lines.push('  running again gives the split that the manifest records');
  if (out) lines.push(rebuilt ? `  rebuilt in ${out}` : `  nothing was written to ${out}`);
  return lines.join('\n');
}

const PLACES = ['train', 'validation', 'test', 'excluded'] as const;

export function diffSummary(
  diff: SnapshotDiff,
  { earlier, later }: DiffFoldersOptions,
  words: Workflows,
): string {
  const { formatCount, plural } = words;
  const { moves, added, removed, relabelled, testToTrain, trainToTest } = diff.windows;
  const changed = changes(diff, words);
  const matrix = table('lrrrrrr', [
    ['from \\ to', ...PLACES, 'removed', 'total'],
    ...PLACES.map((from) => [
      from,
      ...[...PLACES.map((to) => moves[from][to]), removed[from], diff.counts[from].from].map(formatCount),
    ]),
    ['added', ...PLACES.map((to) => formatCount(added[to]))],
    ['total', ...PLACES.map((to) => formatCount(diff.counts[to].to))],
  ]);
  const crossing = (count: number, users: number, move: string, trained: string, tested: string) =>
    count
      ? `${plural(count, 'window')} of ${plural(users, 'user')} moved ${move}: do not score a model trained on ${trained} on the test set of ${tested}.`
      : `No window moved ${move}.`;
  const ifAny = (count: number, move: string) => (count ? [`${plural(count, 'window')} moved ${move}.`] : []);
  const notes = [
    crossing(moves.test.train, testToTrain.users, 'from test to train', later, earlier),
    crossing(moves.train.test, trainToTest.users, 'from train to test', earlier, later),
    ...ifAny(
      moves.validation.test,
      `from validation to test: a model tuned, calibrated or refitted on ${earlier} has met them`,
    ),
    ...ifAny(
      moves.train.validation,
      `from train to validation: do not calibrate a model trained on ${earlier} on ${later}`,
    ),
    ...ifAny(
      moves.test.validation,
      `from test to validation: a model tuned, calibrated or refitted on ${later} has met them`,
    ),
    ...(relabelled ? [`${plural(relabelled, 'window has', 'windows have')} another label.`] : []),
    ...(diff.sameAssignments ? ['The assignments are the same.'] : []),
  ];
  return [
    `From ${earlier} (id ${diff.ids.from.slice(0, 12)}) to ${later} (id ${diff.ids.to.slice(0, 12)})`,
    changed.length ? table('ll', changed) : '  the same policy, inputs, users and classes',
    matrix,
    notes.map((note) => `  ${note}`).join('\n'),
  ].join('\n\n');
}

function changes(diff: SnapshotDiff, { describeValue, quoteList }: Workflows): string[][] {
  const settings = (title: string, list: SnapshotDiff['policy']) =>
    list.map(({ name, from, to }) => [title, `${name} from ${describeValue(from)} to ${describeValue(to)}`]);
  const names = (title: string, lists: SnapshotDiff['classes'] & { changed?: string[] }) =>
    (['added', 'removed', 'changed'] as const).flatMap((how) =>
      lists[how]?.length ? [[title, `${how} ${quoteList(lists[how])}`]] : [],
    );
  return [
    ...settings('policy', diff.policy),
    ...settings('settings', diff.settings),
    ...names('inputs', diff.inputs),
    ...names('features', diff.features),
    ...names('classes', diff.classes),
    ...names('users', diff.users),
    ...names('held out', diff.users.heldOut),
  ];
}
