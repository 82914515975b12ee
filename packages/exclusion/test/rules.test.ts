import {
  MemoryTable,
  mapColumns,
  REASONS,
  textAt,
  toWindows,
  windowRequests,
} from '@chronosplit/core/internal';
import { blockRequests, mapBlockColumns, screenWindows, toBlocks } from '@chronosplit/exclusion/internal';
import { describe, expect, test } from 'vitest';
import { minute, windowsOf } from '../../../test/support/windows';

function screen(rows, { blocks: blockRows = undefined, ...options } = {}) {
  const table = new MemoryTable(rows);
  const mapping = mapColumns(table.columnNames, options, { labelsFromBlocks: Boolean(blockRows) });
  const windows = toWindows(table.read(windowRequests(mapping)), mapping);
  const blockTable = blockRows && new MemoryTable(blockRows);
  const blockMapping = blockTable && mapBlockColumns(blockTable.columnNames, options, mapping);
  const blocks =
    blockTable &&
    toBlocks(blockTable.read(blockRequests(blockMapping, 'UTC')), blockMapping, mapping.dropInvalid);
  const result = screenWindows(windows, { ...options, blocks });
  return {
    ...result,
    reasons: Array.from(result.reason, (code) => REASONS[code]),
    labels: rows.map((_, row) => textAt(result.truth, row)),
  };
}

const block = (start, end, label, more = {}) => ({
  start_ts: minute(start),
  end_ts: minute(end),
  label,
  ...more,
});

test('a window gets the first reason that fits, and only some reasons take its truth', () => {
  const cells = [
    { label: '', rejected: true, hr: null },
    { label: 'Mixed/Unknown', rejected: false, hr: 1 },
    { label: 'a', rejected: 'YES', hr: null },
    { label: 'a', rejected: 'n', hr: '#n/a' },
    { label: 'a', rejected: '', hr: 1 },
  ];
  const { reasons, labels } = screen(
    windowsOf('u', 5, (i) => ({ ...cells[i], session_id: i })),
    { critical: ['hr'] },
  );
  expect(reasons).toEqual(['unlabeled', 'rejected', 'rejected', 'missing_critical', 'short_session']);
  expect(labels).toEqual([null, null, 'a', 'a', 'a']);
});

test.each([null, '', ' ', Number.NaN, Number.NEGATIVE_INFINITY, 'NA', 'n/a', 'NaN', 'NULL', 'inf'])(
  'a critical %j is missing',
  (hr) => {
    expect(
      screen(
        windowsOf('u', 2, (i) => ({ hr: i ? 0 : hr })),
        { critical: ['hr'] },
      ).reasons,
    ).toEqual(['missing_critical', null]);
  },
);

test('rules that lack their input are not applied', () => {
  expect(screen(windowsOf('u', 1)).notApplied).toEqual([
    'multiple_blocks',
    'partial_block',
    'missing_critical',
    'short_session',
  ]);
});

test('labels that were probably meant otherwise get a warning', () => {
  const { warnings } = screen(windowsOf('u', 3, (i) => ({ label: ['Walk', 'walk', 'NA'][i] })));
  expect(warnings.map(({ code }) => code)).toEqual(['similar_labels', 'label_looks_missing']);
});

describe('sessions', () => {
  test('of exactly three minutes are long enough, counting their excluded windows', () => {
    const rows = windowsOf('u', 6, (i) => ({
      session_id: ['x', 'x', 'x', 'y', 'y', ''][i],
      label: i ? 'a' : '',
    }));
    expect(screen(rows).reasons).toEqual(['unlabeled', null, null, 'short_session', 'short_session', null]);
  });

  test('belong to one user, even when ids are shared', () => {
    const rows = windowsOf('', 4, (i) => ({ user_id: i < 2 ? 'u' : 'v', session_id: 1 }));
    expect(screen(rows).reasons).toEqual(Array(4).fill('short_session'));
  });

  test('are told apart when users take turns with one id', () => {
    const rows = windowsOf('', 5, (i) => ({ user_id: 'uvuwv'[i], session_id: 7 }));
    expect(screen(rows).reasons).toEqual([null, null, null, 'short_session', null]);
  });

  test('are derived where a window starts the gap or more after the latest earlier end', () => {
    const rows = windowsOf('u', 4, (i) => ({ bucket_start_ts: minute([10.9, 0, 6, 17][i]) }));
    expect(screen(rows, { sessionGap: '5m' }).reasons).toEqual([
      null,
      'short_session',
      null,
      'short_session',
    ]);
  });
});

describe('blocks', () => {
  test('label a window only if exactly one overlaps it and contains it; touching is not overlapping', () => {
    const blocks = [block(0, 1, 'x'), block(1, 2.5, 'y'), block(2.5, 3.5, 'y')];
    const { reasons, labels } = screen(windowsOf('u', 5), { blocks });
    expect(reasons).toEqual([null, null, 'multiple_blocks', 'partial_block', 'unlabeled']);
    expect(labels).toEqual(['x', 'y', null, null, null]);
  });

  test('count once when identical, and not at all when of no length', () => {
    const blocks = [block(0, 9, 'x'), block(0.5, 0.5, 'y'), block(0, 9, 'x'), block(1.2, 1.3, 'x')];
    expect(screen(windowsOf('u', 3), { blocks }).reasons).toEqual([null, 'multiple_blocks', null]);
  });

  test('hold an instant at their start but not at their end', () => {
    expect(screen(windowsOf('u', 3), { blocks: [block(1, 2, 'x')], window: '0s' }).labels).toEqual([
      null,
      'x',
      null,
    ]);
  });

  test("are one user's when their table has the windows' user column", () => {
    const rows = ['u', 'v'].map((subject) => ({ subject, bucket_start_ts: minute(0) }));
    const blocks = [block(0, 1, 'x', { subject: 'v' }), block(0, 1, 'x', { subject: 'w' })];
    const { labels, warnings } = screen(rows, { user: 'subject', blocks });
    expect(labels).toEqual([null, 'x']);
    expect(warnings).toMatchObject([{ code: 'blocks_without_windows' }]);
  });

  test('that are invalid stop the run, or are skipped and counted', () => {
    const blocks = [block(0, 1, 'x'), block(2, 1, 'x'), block(1, 2, '')];
    expect(() => screen(windowsOf('u', 2), { blocks })).toThrow(
      /row_id 1, column "end_ts".*before its start/,
    );
    const { labels, warnings } = screen(windowsOf('u', 2), { blocks, dropInvalid: true });
    expect(labels).toEqual(['x', null]);
    expect(warnings).toMatchObject([{ code: 'invalid_blocks', details: { count: 2 } }]);
  });
});
