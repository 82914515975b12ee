import { temporalSplit } from '@chronosplit/temporal/internal';
import { splitFiles } from '@chronosplit/workflows/internal';
import { describe, expect, test } from 'vitest';
import { csv, scratch } from '../../../test/support/files';
import { minute, windowsOf } from '../../../test/support/windows';

const windows = (...users) => users.flatMap((user) => windowsOf(user, 20));
/** Two blocks, of ten minutes each, with one further column. */
const blocks = (column, cells) =>
  cells.map((cell, index) => ({
    start_ts: minute(10 * index),
    end_ts: minute(10 * index + 10),
    label: 'xy'[index],
    [column]: cell,
  }));

function fromFiles(rows, labelled, options = {}) {
  const path = scratch({ 'w.csv': csv(rows), 'b.csv': csv(labelled) });
  return splitFiles({ inputs: [path('w.csv')], blocks: path('b.csv'), out: path('out'), ...options });
}

describe.each([
  ['files', fromFiles],
  ['memory', async (rows, labelled, options) => temporalSplit(rows, { blocks: labelled, ...options })],
])('blocks in %s', (_, split) => {
  const unlabelled = async (...args) => (await split(...args)).exclusions.unlabeled.total;

  test.each([
    ['who', ['ann', 'bob'], ['ann', 'bob']],
    ['who', ['ann', 'bob'], ['ann']],
    ['who', ['Ann', 'BOB'], ['ann', 'bob']],
    ['who', ['P1', 'P2'], ['p01', 'p02']],
    ['nr', ['1.0', '2.0'], ['001', '002']],
    ['nr', [1, 2], [1, 2, 3]],
    ['Participant ID', ['P1', 'P2'], [1, 2]],
  ])('are refused if %s holds %j and the users are %j', (column, cells, users) =>
    expect(split(windows(...users), blocks(column, cells))).rejects.toMatchObject({
      code: 'unmapped_block_user',
      fix: expect.stringContaining('`blockUser: '),
      place: { column },
    }),
  );

  test('belong to the users of a column that is named', async () => {
    expect(await unlabelled(windows('ann', 'bob'), blocks('who', ['ann', 'bob']), { blockUser: 'who' })).toBe(
      20,
    );
  });

  test.each([
    ['note', ['late', 'ok'], ['ann', 'bob']],
    ['participant', ['ann', 'ann'], ['ann']],
    ['user_id', [null, null], ['ann', 'bob']],
    ['user_id', ['ann', null], ['ann']],
  ])('label every window if %s holds %j and the users are %j', async (column, cells, users) => {
    expect(await unlabelled(windows(...users), blocks(column, cells))).toBe(0);
  });

  test('have a user of several columns if the windows do', async () => {
    const atSite = (rows) => rows.map((row) => ({ ...row, site: 'north' }));
    const labelled = atSite(blocks('user_id', ['ann', 'bob']));
    expect(await unlabelled(atSite(windows('ann', 'bob')), labelled, { user: ['site', 'user_id'] })).toBe(20);
  });

  test('need a user if others have one and there are several', () =>
    expect(split(windows('ann', 'bob'), blocks('user_id', ['ann', null]))).rejects.toMatchObject({
      code: 'incomplete_block',
    }));
});

test('a snapshot records that blocks with an empty user column applied to all', async () => {
  expect(
    (await fromFiles(windows('ann', 'bob'), blocks('user_id', [null, null]))).blockMapping.user,
  ).toBeNull();
});
