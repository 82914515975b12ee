import { compareCodePoints, formatTime, MISSING, plural, quote } from '@chronosplit/core/internal';
import type { LineageRows, LineageScope } from './exposure';

const EXAMPLES = 3;

/** The rows with one kind of fault. */
export class Findings {
  count = 0;
  /** Each user's earliest row, so that the message does not depend on the order of batches. */
  private readonly earliest = new Map<number, { time: number; row: number }>();

  add({ user, start }: LineageRows, index: number, row: number): void {
    this.count++;
    const [code, time] = [user?.[index] ?? MISSING, start?.[index] ?? Number.NaN];
    const known = this.earliest.get(code);
    if (!known || (time - known.time || row - known.row) < 0) this.earliest.set(code, { time, row });
  }

  describe({ users, snapshot }: LineageScope): string {
    const examples = [...this.earliest]
      .map(([code, first]) => ({ name: users?.[code] ?? '', ...first }))
      .sort((a, b) => compareCodePoints(a.name, b.name))
      .slice(0, EXAMPLES)
      .map(({ name, time, row }) => {
        const place = snapshot ? `row_id ${row}` : `data row ${row + 1}`;
        const window = [name && quote(name), !Number.isNaN(time) && formatTime(time)].filter(Boolean);
        return window.length ? `${window.join(' at ')} (${place})` : place;
      });
    const whose = users ? ` of ${plural(this.earliest.size, 'user')}` : '';
    return `${plural(this.count, 'row')}${whose}, such as ${examples.join(', ')}`;
  }
}
