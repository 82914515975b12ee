import type { Run } from '../../resources';
import type { SnapshotStandings } from '../../standings';
import { EntryLink } from '../entries/entry-link';
import { ActionButton } from '../kit/action-button';
import { Card } from '../kit/card';
import { Failure } from '../kit/notice';
import { Estimate, Table } from '../kit/table';
import { startRun } from '../state/actions';
import { useFetch } from '../state/hooks';
import { library, nameOf } from '../state/library';

/** The models of a snapshot or a ranking, best first. */
export function Standings({ run }: { run: Run }) {
  const { answer, error } = useFetch<SnapshotStandings>(`runs/${run.id}/standings`, {
    revision: library.revision,
  });
  if (!answer || answer.ranked.length + answer.unranked.length === 0) return <Failure error={error} />;
  const { columns, positive, ranked, unranked, comparison } = answer;
  const rows = ranked.map(({ model, rank, cells, verdict }, index) => [
    <>
      <span class="rank">{rank}</span> {comparison ? model : <EntryLink id={model} />}
    </>,
    ...cells.map((cell, column) => <Estimate key={column} {...cell} />),
    verdict ?? (index > 0 && <CompareButton key={model} best={ranked[0].model} model={model} />),
  ]);
  return (
    <Card
      title="Models"
      aside={comparison && comparison !== run.id && <a href={`#/runs/${comparison}`}>Full ranking</a>}
    >
      {rows.length > 0 && (
        <>
          <Table titles={['Model', ...columns, comparison ? 'Verdict' : '']} rows={rows} />
          <p class="quiet">
            Ranked by {columns[0]} on the test rows, with 95% intervals.
            {positive !== undefined && ` The positive class is "${positive}".`}
            {!comparison &&
              ranked.length > 1 &&
              ' The order alone may be chance: compare two models to find out.'}
          </p>
        </>
      )}
      {unranked.map(({ model, reason }) => (
        <p key={model} class="quiet">
          <EntryLink id={model} /> is not ranked: {reason}.
        </p>
      ))}
    </Card>
  );
}

function CompareButton({ best, model }: { best: string; model: string }) {
  return (
    <ActionButton
      look="small"
      label={`Compare with the best: ${nameOf(model)}`}
      action={() => startRun('compare', { first: best, second: model })}
    >
      Compare with the best
    </ActionButton>
  );
}
