import { formatCount, plural } from '@chronosplit/core/internal';
import type { AnyDriftResult } from '@chronosplit/drift/internal';
import { heatMap } from '../charts/heat-map';
import type { Content } from '../kit/html';
import { sum } from '../kit/lists';
import { note, section } from '../kit/page';
import { foldName } from './outline';

const [MAX_FEATURES, MAX_COLUMNS] = [20, 60];

export function psiSection({ folds, features, reference }: AnyDriftResult): Content {
  const hasClassMix = folds.some(({ psi }) => psi?.classMix != null);
  if (reference === null || !(hasClassMix || features.length)) return null;
  const lines = features.map(({ name }, index) => ({
    name,
    values: folds.map(
      ({ psi }) => psi && { value: psi.features[index], isMarked: psi.marked.includes(name) },
    ),
  }));
  // A handful of windows has a high PSI in everything, so each fold counts by its size. The highest marked
  // cell ranks first: in a year's total, a feature that moved for one week would be lost among the noise.
  const ranked = lines
    .map((line) => {
      const weights = line.values.map((cell, fold) => (cell?.value ?? 0) * folds[fold].windowCount);
      const peak = Math.max(0, ...weights.filter((_, fold) => line.values[fold]?.isMarked));
      return { ...line, peak, total: sum(weights) };
    })
    .sort((a, b) => b.peak - a.peak || b.total - a.total);
  const classMix = folds.map(({ psi }) =>
    psi?.classMix == null ? null : { value: psi.classMix, isMarked: psi.classMixMarked },
  );
  const shown = [
    ...(hasClassMix ? [{ name: '(class mix)', values: classMix }] : []),
    ...ranked.slice(0, MAX_FEATURES),
  ];
  const merged = Math.ceil(folds.length / MAX_COLUMNS);
  const heads = folds.filter((_, index) => index % merged === 0);
  const markedCounts = folds.map((_, fold) => shown.filter(({ values }) => values[fold]?.isMarked).length);
  const marked = new Set(folds.flatMap(({ psi }) => psi?.marked ?? [])).size;
  return section(
    'Population stability (PSI)',
    note(
      `How far each distribution is from the fold of ${foldName(folds[reference])}. Cells with a * are above 0.2 and beyond what shuffling each user's days gives. PSI raises no alert. `,
      features.length > 0 &&
        `${formatCount(marked)} of ${plural(features.length, 'feature')} moved in some fold. `,
      marked > 0 && 'Among many cells, some get a * by chance. ',
      features.length > MAX_FEATURES && `The ${MAX_FEATURES} that moved most are shown; drift.json has all. `,
      merged > 1 && `Each column is the highest of ${merged} folds.`,
    ),
    heatMap({
      rows: shown.map(({ name }) => name),
      columns: heads.map((fold) => `${foldName(fold)}${fold.partial ? ' partial' : ''}`),
      rowTitle: features.length > 1 ? 'Feature' : '',
      columnTitle: 'Fold',
      openAt: Math.floor(foldToOpenAt(folds, markedCounts) / merged),
      cell(row, column) {
        const cells = shown[row].values
          .slice(column * merged, (column + 1) * merged)
          .flatMap((cell) => cell ?? []);
        if (cells.length === 0) return null;
        const { value, isMarked } = cells.reduce((a, b) =>
          (+b.isMarked - +a.isMarked || b.value - a.value) > 0 ? b : a,
        );
        const text = `${value.toFixed(value < 10 ? 2 : 1)}${isMarked ? '*' : ''}`;
        return {
          level: isMarked ? 0.72 + 0.2 * value : Math.min(0.4, 2 * value),
          text,
          title: `${foldName(heads[column])}: ${text}`,
        };
      },
    }),
  );
}

/** The latest fold with an alert in which something moved, or else the latest of those in which most moved. */
function foldToOpenAt(folds: AnyDriftResult['folds'], markedCounts: readonly number[]): number {
  const alerting = folds.findLastIndex(({ alerts }, fold) => alerts.length > 0 && markedCounts[fold] > 0);
  return alerting >= 0 ? alerting : markedCounts.lastIndexOf(Math.max(...markedCounts));
}
