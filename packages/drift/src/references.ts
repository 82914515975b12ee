import { formatTime } from '@chronosplit/core';
import { FEWEST_WINDOWS } from './alerts';
import { countShared, type Outcomes } from './compare';
import type { Fold } from './folds';
import type { Comparison } from './score-counts';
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

  /** Takes the folds in order. Gives what to compare for each reference so far. */
  count(fold: Fold, outcomes: Outcomes, classes: readonly string[]): Comparison[] {
    const { user, frozen } = this.timeline;
    const comparisons = this.kept.map(({ name, outcomes: before }) => ({
      name,
      counts: countShared(outcomes, before, classes, user.values),
    }));

    const latest = this.kept.at(-1);
    const isFit = !fold.partial && outcomes.user.length >= FEWEST_WINDOWS;
    if (latest ? frozen && isFit && latest.userCount < ENOUGH_USERS : fold.index === this.first) {
      const userCount = new Set(outcomes.user).size;
      const name = latest && `the fold of ${formatTime(fold.start)}`;
      if (userCount >= 2 * (latest?.userCount ?? 0)) this.kept.push({ name, outcomes, userCount });
    }
    return comparisons;
  }
}
