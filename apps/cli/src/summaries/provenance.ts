import type { DiffFoldersOptions, SnapshotDiff, Verification, VerifyOptions } from '@chronosplit/workflows';
import type { Workflows } from '../run';
import { table } from './table';

const MOST_DIFFERENCES = 20;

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
        ...differences.slice(0, MOST_DIFFERENCES).map(({ file, message }) => `  ${file}: ${message}`),
      ];
  if (differences.length > MOST_DIFFERENCES) lines.push('  --json lists the rest');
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
  const { moves, added, removed, relabelled, testToTrain } = diff.windows;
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
  const notes = [
    moves.test.train
      ? `${plural(moves.test.train, 'window')} of ${plural(testToTrain.users, 'user')} moved from test to train: do not score a model trained on ${later} on the test set of ${earlier}.`
      : 'No window moved from test to train.',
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
