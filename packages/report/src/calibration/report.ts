import { formatCount, plural } from '@chronosplit/core/internal';
import { metricNamed, type Slice } from '@chronosplit/metrics/internal';
import { confidenceCharts } from '../evaluation/confidence';
import { isPercentage } from '../evaluation/estimates';
import { titleOf } from '../evaluation/metric-charts';
import { describeModel } from '../evaluation/report';
import { capitalize } from '../kit/format';
import type { Content, Html } from '../kit/html';
import { displayName } from '../kit/names';
import { columns, facts, note, page, panel, section, tiles, warningsBlock } from '../kit/page';
import { PALETTE } from '../kit/palette';
import { table } from '../kit/table';
import { type CalibrationOutline, type CalibrationRun, calibrationOutline, compare } from './outline';
import { type CalibratedUsers, userSection } from './users';

export interface CalibrationContext {
  /** The name of the file of predictions, which stands in for a model that has no name. */
  file?: string;
  users?: CalibratedUsers;
  /** What was scored, such as `['Snapshot', id]`. */
  facts?: readonly (readonly [string, string])[];
}

const MAX_CLASSES = 30;

/** The test set before and after calibration, side by side. */
export function calibrationReport(run: CalibrationRun, context: CalibrationContext = {}): string {
  const name = describeModel(run.model, context.file);
  const title = name ? `Calibration of ${name}` : 'Calibration';
  const outline = calibrationOutline(run);
  const calibrators = section(
    'Calibrators',
    note(outline.global, ' Unseen users get the global calibrator.'),
    table('rl', ['Seen users', 'Calibrator'], outline.choices),
  );
  const [before, after] = [run.before.overall, run.after.overall];
  if (!before || !after)
    return page({ title }, warningsBlock(run.warnings), note('No test row was scored.'), calibrators);
  const { rejectThreshold } = run.before;
  const subtitle = `${capitalize(outline.method)}, scored on ${plural(before.count, 'test row')} that played no part in the fit.`;
  return page(
    { title, subtitle },
    tiles(
      outline.slices[0].headline.map((shown) => ({
        label: shown.metric.label,
        value: `${shown.before} → ${shown.after}`,
        detail: isPercentage(shown.metric)
          ? `abstained or under ${rejectThreshold}`
          : `${shown.metric.direction} is better`,
      })),
    ),
    warningsBlock(run.warnings),
    scoreSection(outline, rejectThreshold),
    confidenceSection(before, after, rejectThreshold),
    calibrators,
    classSection(before, after),
    context.users && userSection(context.users),
    context.facts?.length ? section('What was scored', facts(context.facts)) : null,
  );
}

function scoreSection({ slices }: CalibrationOutline, rejectThreshold: number): Html {
  const panels = slices.map(({ label, count, headline, others }) =>
    panel(
      `${capitalize(label)}, ${plural(count, 'row')}`,
      table(
        'lrrr',
        ['', 'Before', 'After', 'Change'],
        [...headline, ...others].map(({ metric, before, after, change }) => [
          titleOf(metric),
          before,
          after,
          change,
        ]),
      ),
    ),
  );
  return section(
    'Scores',
    note(
      `A row is rejected if the model abstains or its confidence is under ${rejectThreshold}, so softer probabilities reject more rows. `,
      'Changes have no intervals: with few users, a small one may not hold for the next.',
    ),
    columns(panels),
  );
}

function confidenceSection(before: Slice, after: Slice, rejectThreshold: number): Html {
  const sides = [
    { label: 'before', color: PALETTE.orange, slice: before },
    { label: 'after', color: PALETTE.blue, slice: after },
  ];
  return section('Confidence', confidenceCharts(sides, rejectThreshold));
}

/** Lists the classes whose F1 changed, which happens only if calibration changed a predicted class. */
function classSection(before: Slice, after: Slice): Content {
  const calibrated = new Map(after.perClass.map(({ label, f1 }) => [label, f1]));
  const changed = before.perClass
    .map(({ label, support, f1 }) => ({ label, support, old: f1, now: calibrated.get(label) ?? null }))
    .filter(({ old, now }) => old !== now)
    .sort((a, b) => (a.now ?? 0) - (a.old ?? 0) - ((b.now ?? 0) - (b.old ?? 0)));
  if (changed.length === 0) return section('Classes', note('The F1 of every class is unchanged.'));
  const rows = changed.slice(0, MAX_CLASSES).map(({ label, support, old, now }) => {
    const shown = compare(metricNamed('macroF1'), old, now);
    return [displayName(label), formatCount(support), shown.before, shown.after, shown.change];
  });
  return section(
    'Classes',
    note(
      `Calibration changed the F1 of ${plural(changed.length, 'class', 'classes')}. The one that lost most is first`,
      changed.length > rows.length ? `, and ${rows.length} are shown.` : '.',
    ),
    table('lrrrr', ['Class', 'Rows', 'F1 before', 'F1 after', 'Change'], rows),
  );
}
