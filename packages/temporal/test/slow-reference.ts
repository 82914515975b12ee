import { createHash } from 'node:crypto';

/** The policy as its manual words it, row by row and with no regard for speed. Times are whole minutes. */
export function referenceSplit(rows, blocks, { strategy, boundary, gap, scope }) {
  const windows = rows.map((row) => ({ ...row, ...screen(row, rows, blocks) }));
  const eligible = windows.filter(({ reason }) => !reason);
  const hash = (user) => createHash('sha256').update(`42:${user}`).digest('hex');
  const users = [...new Set(eligible.map(({ user }) => user))].sort((a, b) => (hash(a) < hash(b) ? -1 : 1));
  const heldOut = users.slice(0, users.length < 5 ? 0 : users.length < 10 ? 1 : 2);

  const cutsOf = (user) => {
    const basis = eligible.filter((w) =>
      strategy === 'global-time' ? !heldOut.includes(w.user) : w.user === user,
    );
    const starts = basis.map(({ start }) => start).sort((a, b) => a - b);
    const cuts = [70n, 85n].map((percent) => starts[Number((percent * BigInt(starts.length)) / 100n)]);
    return boundary === 'session'
      ? cuts.map((cut) =>
          moveBack(
            cut,
            windows.filter((w) => w.user === user),
          ),
        )
      : cuts;
  };
  const trains = (w) =>
    !w.reason && !heldOut.includes(w.user) && w.start < cutsOf(w.user)[0] && w.end + gap <= cutsOf(w.user)[0];
  const seen = new Set(windows.filter(trains).map(({ user }) => user));

  return windows.map((w) => {
    const [cut1, cut2] = cutsOf(w.user);
    const unseen = !seen.has(w.user);
    const outcome = (split, ownReason = null) => ({
      label: w.label,
      split,
      reason: w.reason ?? ownReason,
      unseen,
    });
    if (w.label === null || (w.reason && scope === 'all')) return outcome('excluded');
    if (unseen)
      return strategy !== 'global-time' || w.start >= cut2
        ? outcome('test')
        : outcome('excluded', 'before_test_period');
    if (trains(w)) return outcome('train');
    if (cut1 <= w.start && w.start < cut2 && w.end + gap <= cut2) return outcome('validation');
    return w.start >= cut2 ? outcome('test') : outcome('excluded', 'purged');
  });
}

function screen(row, rows, blocks) {
  let { label } = row;
  if (blocks) {
    const distinct = [...new Map(blocks.map((block) => [JSON.stringify(block), block])).values()];
    const over = distinct.filter(
      (b) =>
        b.user === row.user &&
        b.start < b.end &&
        row.start < b.end &&
        (row.start === row.end ? b.start <= row.start : b.start < row.end),
    );
    if (over.length > 1) return { label: null, reason: 'multiple_blocks' };
    if (over.length && (over[0].start > row.start || over[0].end < row.end))
      return { label: null, reason: 'partial_block' };
    label = over[0]?.label ?? null;
  }
  if (label === null) return { label, reason: 'unlabeled' };
  if (label === 'Mixed/Unknown') return { label: null, reason: 'rejected' };
  if (row.rejected) return { label, reason: 'rejected' };
  if (row.hr === null) return { label, reason: 'missing_critical' };
  const session = rows.filter((other) => other.user === row.user && other.session === row.session);
  const length = Math.max(...session.map(({ end }) => end)) - Math.min(...session.map(({ start }) => start));
  return { label, reason: row.session !== null && length < 3 ? 'short_session' : null };
}

export function moveBack(cut, windows) {
  const lasts = (w) => windows.some((other) => other.session === w.session && other.start >= cut);
  const across = windows.filter((w) => w.session !== null && w.start < cut && lasts(w));
  return across.length ? moveBack(Math.min(...across.map(({ start }) => start)), windows) : cut;
}
