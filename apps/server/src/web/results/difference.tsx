import type { PairedVerdict } from '@chronosplit/workflows/internal';
import type { Run } from '../../resources';
import { Card } from '../kit/card';
import { Failure } from '../kit/notice';
import { Estimate, Table } from '../kit/table';
import { useFetch } from '../state/hooks';
import { nameOf } from '../state/library';

/** The paired difference of two models, and the verdict on it. */
export function Difference({ run: { id, options } }: { run: Run }) {
  const { answer, error } = useFetch<PairedVerdict>(`runs/${id}/difference`);
  if (!answer) return <Failure error={error} />;
  const { verdict, rows, units } = answer;
  const [first, second] = [options.first ?? options.predictions, options.second ?? options.against].map(
    nameOf,
  );
  const [{ metric, difference }] = rows;
  const [headline, reason] = {
    better: [`${first} is better than ${second}.`, 'That leaves out 0, so chance is an unlikely cause.'],
    worse: [`${second} is better than ${first}.`, 'That leaves out 0, so chance is an unlikely cause.'],
    unclear: ['There is no clear difference.', 'That includes 0, so it may be chance.'],
    untested: [
      'The difference could not be tested.',
      difference.interval
        ? 'An earlier version made that interval, by a method that has been replaced.'
        : 'Too few users or rows were scored to give it an interval.',
    ],
  }[verdict];
  return (
    <Card title="Verdict">
      <p class="verdict">{headline}</p>
      <p>
        In {metric}, {first} less {second} is {difference.value}
        {difference.interval && `, with a paired 95% interval of ${difference.interval} from ${units}`}.{' '}
        {reason}
      </p>
      <Table
        titles={['Score', first, second, 'Difference']}
        rows={rows.map((row) => [
          `${row.metric}, ${row.slice}`,
          row.first,
          row.second,
          <Estimate key="difference" {...row.difference} />,
        ])}
      />
      <p class="quiet">
        The verdict rests on the first row alone. Among many rows, one may leave out 0 by chance.
      </p>
    </Card>
  );
}
