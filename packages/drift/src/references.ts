import { formatTime } from '@chronosplit/core';
import { FEWEST_WINDOWS, findAlerts } from './alerts';
import { compareFolds, type Outcomes } from './compare';
import type { Fold } from './folds';
import type { FoldResult } from './result';
import type { Timeline } from './timeline';

/** From here on, more users hardly narrow Student's t. */
const ENOUGH_USERS = 30;

/**
 * The folds that later ones are compared with. A frozen model's first reference has little but the held-out
 * users, too few to confirm even a large fall, so it gains another each time the users double.
 */
export class References {
  private readonly kept: { name?: string; outcomes: Outcomes; userCount: number }[] = [];

  constructor(
    private readonly timeline: Timeline,
    private readonly first: number | null,
  ) {}

  /** Takes the folds in order. The change is always from the first reference. */
  judge(fold: Fold, outcomes: Outcomes, classes: readonly string[]): Pick<FoldResult, 'change' | 'alerts'> {
    const { user, frozen } = this.timeline;
    const changes = this.kept.map((kept) => compareFolds(outcomes, kept.outcomes, classes, user.values));
    const alerts = changes.map((change, index) => findAlerts(change, this.kept[index].name));

    const latest = this.kept.at(-1);
    const isFit = !fold.partial && outcomes.user.length >= FEWEST_WINDOWS;
    if (latest ? frozen && isFit && latest.userCount < ENOUGH_USERS : fold.index === this.first) {
      const userCount = new Set(outcomes.user).size;
      const name = latest && `the fold of ${formatTime(fold.start)}`;
      if (userCount >= 2 * (latest?.userCount ?? 0)) this.kept.push({ name, outcomes, userCount });
    }
    return { change: changes[0] ?? null, alerts: alerts.find((found) => found.length > 0) ?? [] };
  }
}
