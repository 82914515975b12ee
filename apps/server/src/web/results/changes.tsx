import type { Change, SnapshotDiff } from '@chronosplit/workflows/internal';
import { wordingOf } from '../form/fields';
import { formatFigure, formatList, formatSetting } from '../format';
import { Card } from '../kit/card';
import { Table } from '../kit/table';

/** What changed from one snapshot to another. */
export function Changes({ diff }: { diff: SnapshotDiff }) {
  const { windows, policy, settings, users, classes, features, inputs } = diff;
  const splits = Object.keys(windows.moves) as (keyof typeof windows.moves)[];
  const moves = [
    ...splits.map((from) => [
      `From ${from}`,
      ...[...splits.map((to) => windows.moves[from][to]), windows.removed[from]].map(formatFigure),
    ]),
    ['New', ...splits.map((to) => formatFigure(windows.added[to])), '–'],
  ];
  const changed = ({ name, from, to }: Change) => [
    wordingOf(name === 'version' ? 'policyVersion' : name).label,
    formatSetting(from),
    formatSetting(to),
  ];
  const named = Object.entries({
    Files: inputs,
    Users: users,
    'Held-out users': users.heldOut,
    Classes: classes,
    Features: features,
  })
    .filter(([, { added, removed }]) => added.length + removed.length > 0)
    .map(([name, { added, removed }]) => [
      `${name} only here`,
      formatList(removed, 20) || '–',
      formatList(added, 20) || '–',
    ]);
  const changes = [...policy.map(changed), ...settings.map(changed), ...named];
  return (
    <>
      <Card title="Where the rows went">
        <Table titles={['', ...splits.map((to) => `to ${to}`), 'gone']} rows={moves} />
      </Card>
      <Card title="What changed">
        {changes.length ? (
          <Table titles={['', 'Earlier', 'Later']} rows={changes} />
        ) : (
          <p class="quiet">No setting, file name, user or class.</p>
        )}
      </Card>
    </>
  );
}
