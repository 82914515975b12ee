import { hasInterval, valueIn } from '@chronosplit/metrics/internal';
import type { RecordedEvaluation } from '@chronosplit/snapshot/internal';
import { formatValue } from '../evaluation/estimates';
import { titleOf } from '../evaluation/metric-charts';
import { describeModel } from '../evaluation/report';
import { estimateCell } from '../evaluation/slices';
import type { Content } from '../kit/html';
import { displayName, listNames } from '../kit/names';
import { code, facts, note, section } from '../kit/page';
import { table } from '../kit/table';
import { outlineOfRecorded } from './scores';

const MAX_FILES = 3;

/** The second model of the evaluation, usually the champion that this one is to replace. */
export function againstSection(evaluation: RecordedEvaluation): Content {
  const { against, overall } = evaluation;
  if (!against) return null;
  const files = against.predictions ?? [];
  const fileNames = listNames(
    files.map(({ name }) => name),
    MAX_FILES,
  );
  const name =
    describeModel(against.name) || (fileNames && `the model of ${fileNames}`) || 'an unnamed model';
  const rows = outlineOfRecorded(evaluation)
    .metrics.filter((metric) => hasInterval(metric) && valueIn(against.difference, metric) !== null)
    .map((metric) => [
      titleOf(metric),
      ...[overall, against.overall].map((scores) => formatValue(metric, valueIn(scores, metric))),
      estimateCell(against.difference, metric, true),
    ]);
  return section(
    `Compared with ${name}`,
    note(
      'Both were scored on the same rows. The difference is this model less the other, with its paired 95% interval. An interval that covers 0 does not show a difference.',
    ),
    table('lrrr', ['', 'This model', 'The other', 'Difference'], rows),
    facts([
      ['Its SHA-256', against.model && code(against.model)],
      ...files
        .slice(0, MAX_FILES)
        .map((file) => ['Its predictions', [code(file.sha256), ' ', displayName(file.name)]] as const),
    ]),
  );
}
