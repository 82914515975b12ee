import type { Run } from '../../resources';
import { formatFigure } from '../format';

export function Figures({ run: { figures = {} } }: { run: Run }) {
  return (
    <dl class="figures">
      {Object.entries(figures)
        .filter(([, value]) => value !== null)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd class={typeof value === 'string' ? 'word' : undefined}>{formatFigure(value)}</dd>
          </div>
        ))}
    </dl>
  );
}
