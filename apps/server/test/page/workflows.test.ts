import { describe, expect, test } from 'vitest';
import { csv } from '../../../../test/support/files';
import { minute } from '../../../../test/support/windows';
import { independentRows, labelled, predictions, serve, windows } from '../support';
import { hasBrowser, JOURNEY, PROFILES, useBrowser, visit } from './user';

useBrowser();

describe.skipIf(!hasBrowser).each(PROFILES)('$name', (profile) => {
  const arrive = async () => visit((await serve()).url, profile);

  async function split(user, text = windows()) {
    await user.upload({ 'windows.csv': text });
    await user.follow('Split by time');
    await user.start('Split by time');
    await user.sees('Fit the baseline');
    return user.page.url();
  }
  const offered = async ({ page }) => {
    const card = page.getByRole('region', { name: 'What to do with it' });
    await card.waitFor();
    return card.getByRole('link').allTextContents();
  };

  test('a split, its models in one table, a calibration that harms, and a model card', JOURNEY, async () => {
    const user = await arrive();
    await user.sees('Nothing has been uploaded yet.');
    await user.looks('empty');
    await user.upload({ 'tracker.csv': windows().replace('user_id', 'person').replace('label', 'activity') });
    expect(await offered(user)).toEqual(['Split by time', 'Audit a split']);
    await user.looks('data-set');
    await user.follow('Split by time');
    await user.press('Use person');
    await user.choose('Label', 'activity');
    await user.looks('split-form');
    await user.start('Split by time');
    // Five seen users with 280, 60 and 60 windows each, and one held out with 400.
    expect([await user.figure('train'), await user.figure('test')]).toEqual(['1,400', '700']);
    const snapshot = user.page.url();
    await user.sees('Predictions for the 700 test rows, in the columns row_id and prediction');
    const frame = await user.page.locator('iframe').boundingBox();
    expect(frame.width).toBe(profile.width === 390 ? 390 : 1080);
    await user.page.frameLocator('iframe').getByRole('heading', { level: 1 }).waitFor();

    await user.start('Fit the baseline');
    expect(Number(await user.figure('macro F1'))).toBeGreaterThan(1 / 3);
    await user.sees(/^Scores ·/);
    await user.looks('scores');
    await user.follow('tracker.csv');
    await user.follow('Score predictions');
    // Right on every test row of a seen user, but on only half of the validation rows.
    await user.upload(
      { 'forest.csv': predictions((index) => index >= 280 && index < 340 && index % 2 === 0) },
      'Predictions',
    );
    await user.start('Score predictions');
    // The held-out user's 30 errors are among the 700.
    expect(await user.figure('accuracy')).toBe('0.957');
    const scores = user.page.url();
    await user.goTo(snapshot);
    expect((await user.rows('Models')).map(([model]) => model)).toEqual(['1 forest.csv', '2 Baseline']);
    await user.looks('snapshot');
    await user.start('Compare with the best: Baseline');
    await user.sees('forest.csv is better than Baseline.');

    await user.goTo(scores);
    await user.follow('Calibrate');
    await user.sees('Probabilities for the 300 validation rows and the 700 test rows');
    await user.start('Calibrate');
    expect(await user.outcome()).toMatch(/^finding: worse on test/);
    await user.sees('Calibration raised the test log loss');
    await user.looks('calibration');
    await user.follow('Apply a calibration');
    await user.start('Apply a calibration');
    expect(await user.figure('rows')).toBe('2,400');

    await user.goTo(scores);
    await user.follow('Write a model card');
    await user.upload({ 'forest.bin': 'weights' }, 'Model file');
    await user.start('Write a model card');
    expect(await user.figure('windows')).toBe('1,400');
    await user.start('Verify');
    expect(await user.outcome()).toBe('good: verified');
  });

  test('drift of three models has three names, and only a clear one is green', JOURNEY, async () => {
    const user = await arrive();
    const snapshot = await split(user);
    const drift = async (fill) => {
      await user.goTo(snapshot);
      await user.follow('Check for drift');
      await user.unfold('Folds');
      await fill();
      await user.start('Check for drift');
      return user.outcome();
    };
    const of = (name, isWrong) => async () => {
      await user.upload({ [name]: predictions(isWrong) }, 'Predictions');
      await user.type('Step', '2d');
      await user.type('Fold length', '2d');
      await user.type('History', '24d');
    };
    expect(await drift(of('decaying.csv', (index) => index >= 350))).toMatch(/^finding: \d+ alerts?/);
    await user.looks('drift');
    expect(await drift(() => user.tick('Only write the folds'))).toMatch(/^caution: nothing tested/);
    expect(await drift(async () => {})).toMatch(/no alerts/);
    await user.press('Rename');
    await user.type('Name', '<u>weekly refit');
    await user.press('Save');
    await user.page.getByRole('heading', { name: '<u>weekly refit', level: 1 }).waitFor();
    await user.follow('chronosplit');
    expect(await user.page.getByRole('link', { name: /^Drift · / }).allTextContents()).toEqual([
      'Drift · <u>weekly refit',
      'Drift · Folds only',
      'Drift · decaying.csv',
    ]);
    await user.looks('home');
  });

  test(
    'files as one data set, with blocks and a policy; extended, cut into folds, audited and verified',
    JOURNEY,
    async () => {
      const user = await arrive();
      const [header, ...rows] = windows(6, 40)
        .replaceAll(/,(label|sit|walk|run)/g, '')
        .trim()
        .split('\n');
      const days = (from, to) =>
        [header, ...rows.filter((_, row) => row % 40 >= from && row % 40 < to)].join('\n');
      await user.upload({ 'day-1.csv': days(0, 10), 'day-2.csv': days(10, 20) });
      await user.sees('3 columns and 120 rows');
      await user.press('Rename');
      await user.type('Name', 'January');
      await user.press('Save');
      await user.page.getByRole('heading', { name: 'January' }).waitFor();
      await user.follow('chronosplit');
      expect(
        await user.page.getByRole('region', { name: 'Data sets' }).getByRole('link').allTextContents(),
      ).toEqual(['January']);
      await user.follow('January');
      await user.follow('Split by time');
      await user.tick('pulse', 'Ignored columns');
      await user.unfold('Label blocks');
      const blocks = Array.from({ length: 20 }, (_, i) => ({
        opens: minute(240 * i),
        closes: minute(240 * (i + 1)),
        doing: ['rest', 'work'][i % 2],
      }));
      await user.upload({ 'diary.csv': csv(blocks) }, 'Blocks file');
      await user.choose('Block start', 'opens');
      await user.choose('Block end', 'closes');
      await user.choose('Block label', 'doing');
      await user.unfold('Cuts and policy');
      await user.type('Policy version', 'halves');
      for (const [part, share] of Object.entries({ Train: '50', Validation: '25', Test: '25' }))
        await user.type(part, share);
      await user.looks('split-folds');
      await user.start('Split by time');
      // Five seen users with 10, 5 and 5 windows each, and one held out with 20.
      expect([await user.figure('train'), await user.figure('test'), await user.figure('policy')]).toEqual([
        '50',
        '45',
        'halves',
      ]);
      await user.sees('The ignored columns (pulse) are still in these files.');
      const train = await user.page
        .getByRole('link', { name: 'train.csv' })
        .evaluate(async ({ href }) => (await fetch(href)).text());
      expect(train.split('\n')[0]).toContain('pulse');

      await user.follow('Extend with new data');
      await user.upload({ 'day-3.csv': days(20, 40) }, 'Data');
      await user.start('Split by time');
      expect(await user.figure('train')).toBe('100');
      const extended = user.page.url();
      await user.follow('Cut tuning folds');
      await user.type('Number of folds', '2');
      await user.start('Cut tuning folds');
      expect([await user.figure('folds'), await user.figure('rows')]).toEqual(['2', '150']);
      for (const [step, outcome] of [
        ['Audit a split', /no leak/],
        ['Verify', /^good: verified$/],
      ]) {
        await user.goTo(extended);
        await user.start(step);
        expect(await user.outcome()).toMatch(outcome);
      }
      await user.follow('Policies');
      await user.page.getByRole('region', { name: 'Version halves' }).getByText('50 / 25 / 25').waitFor();
      await user.looks('policies');

      await user.follow('chronosplit');
      await user.tick('Tick Snapshot · January');
      await user.tick('Tick Snapshot · January and 1 more, extended');
      await user.start('Compare ticked runs');
      // Each seen user's last 5 windows were test, and are now among the first 20.
      expect((await user.rows('Where the rows went'))[2].slice(0, 2)).toEqual(['From test', '25']);
      await user.looks('changes');
    },
  );

  test('columns of unusual names still lead to the job that fits', JOURNEY, async () => {
    const user = await arrive();
    await user.upload({ 'guesses.csv': 'obs,pred\na,a\nb,a\n' });
    expect(await offered(user)).toEqual(['Score against its own labels']);
    await user.follow('chronosplit');
    await user.upload({
      'visits.csv': 'n,when,y\n20160413,13/04/2016 00:00,a\n20160414,14/04/2016 01:00,b\n',
    });
    expect(await offered(user)).toEqual(['Split by time', 'Make a benchmark']);
    await user.follow('Split by time');
    await user.press('Use when');
    expect(await user.field('Start time').inputValue()).toBe('when');
    expect(await user.field('Task').isVisible()).toBe(true);
  });

  test("a run's settings are its own, and its positive class goes on to drift", JOURNEY, async () => {
    const user = await arrive();
    await split(user, windows(6, 40).replaceAll('run', 'walk'));
    await user.start('Fit the baseline');
    await user.figure('ROC AUC');
    const first = user.page.url();
    await user.follow('Change settings');
    await user.unfold('Scoring');
    await user.type('Positive class', 'sit');
    await user.start('Score predictions');
    await user.follow('Check for drift');
    expect(await user.field('Positive class').inputValue()).toBe('sit');
    await user.goTo(first);
    await user.follow('Change settings');
    expect(await user.field('Positive class').inputValue()).toBe('');
  });

  test('Enter in a search of columns starts no run', JOURNEY, async () => {
    const user = await arrive();
    const row = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`x${index}`, index]));
    await user.upload({ 'wide.csv': csv([row]) });
    await user.follow('Make a benchmark');
    await user.page.evaluate(() => addEventListener('submit', () => Object.assign(window, { isSent: true })));
    await user.type('Search Ignored columns', 'x1');
    await user.page.keyboard.press('Enter');
    await user.sees('Tick 11 columns');
    expect(await user.page.evaluate(() => 'isSent' in window)).toBe(false);
  });

  test('a policy file is offered as one, and its version fills a form again', JOURNEY, async () => {
    const user = await arrive();
    await user.upload({ 'policy.json': '{ "version": "2.0", "gap": "3h" }' });
    expect(await offered(user)).toEqual(['Split under this policy']);
    await user.follow('Split under this policy');
    await user.upload({ 'windows.csv': windows(6, 20) }, 'Data');
    await user.start('Split by time');
    expect(await user.figure('policy')).toBe('2.0');
    await user.follow('Policies');
    await user.follow('Split with it');
    expect(await user.field('Gap').inputValue()).toBe('3h');
    await user.upload({ 'windows.csv': windows(6, 20) }, 'Data');
    await user.start('Split by time');
    expect([await user.figure('policy'), await user.page.locator('h1').innerText()]).toEqual([
      '2.0',
      'windows.csv (2)',
    ]);
  });

  test('a steady gain is told from a chance one of nearly its size', JOURNEY, async () => {
    const user = await arrive();
    for (const model of ['base', 'steady', 'lucky']) {
      await user.upload({ [`${model}.csv`]: labelled(model) });
      expect(await offered(user)).toEqual(['Score against its own labels']);
      await user.follow('Score against its own labels');
      await user.start('Score predictions');
      expect(await user.outcome()).toBe('good: scored');
      await user.follow('chronosplit');
    }
    // From scikit-learn's macro F1 with each user left out, and SciPy's t.
    for (const [model, verdict, difference] of [
      ['steady', 'steady.csv is better than base.csv.', '+0.015 +0.014 to +0.016'],
      ['lucky', 'There is no clear difference.', '+0.012 −0.015 to +0.039'],
    ]) {
      await user.tick('Tick Scores · base.csv');
      await user.tick(`Tick Scores · ${model}.csv`);
      await user.start('Compare ticked runs');
      await user.sees(verdict);
      expect((await user.rows('Verdict'))[0].at(-1)).toBe(difference);
      await user.looks('comparison');
      await user.follow('chronosplit');
    }
  });

  test('a benchmark ranks the baseline and an uploaded model', JOURNEY, async () => {
    const user = await arrive();
    await user.upload({ 'cases.csv': independentRows() });
    expect(await offered(user)).toEqual(['Make a benchmark']);
    await user.follow('Make a benchmark');
    await user.choose('Target', 'y');
    await user.start('Make a benchmark');
    expect([await user.figure('train'), await user.figure('test')]).toEqual(['80', '20']);
    const benchmark = user.page.url();
    const test = await user.page
      .getByRole('link', { name: 'test.csv' })
      .evaluate(async ({ href }) => (await fetch(href)).text());
    const [header, ...rows] = test
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    await user.start('Fit the baseline');
    expect((await user.rows('Models')).map((row) => row.at(-1))).toEqual(['best']);
    await user.follow('Add a model');
    await user.upload(
      {
        'always-a.csv': csv(rows.map((row) => ({ row_id: row[header.indexOf('row_id')], prediction: 'a' }))),
      },
      'Predictions',
    );
    await user.start('Rank models');
    expect(await user.figure('models')).toBe('2');
    await user.goTo(benchmark);
    const [best, last] = await user.rows('Models');
    // Half of the rows are `a`: F1 is 2/3 for it and 0 for `b`.
    expect([best.at(-1), last[0], last[1].split(' ')[0], last.at(-1)]).toEqual([
      'best',
      '2 always-a',
      '0.3333',
      'worse',
    ]);
    await user.looks('benchmark');

    await user.follow('Rank models');
    await user.unfold('Scoring');
    await user.type('Model names', 'ours\ntheirs');
    await user.start('Rank models');
    await user.figure('models');
    await user.goTo(benchmark);
    await user.start('Fit the baseline');
    await user.figure('models');
    expect((await user.rows('Models')).map(([model]) => model)).toEqual(['1 ours (baseline)', '2 theirs']);
  });

  test("a log is monitored, and another tool's split is audited", JOURNEY, async () => {
    const user = await arrive();
    await user.upload({
      'log.csv': csv([0, 1, 2].map((day) => ({ timestamp: minute(1440 * day), prediction: 'ab'[day % 2] }))),
    });
    expect(await offered(user)).toEqual(['Monitor a log']);
    await user.follow('Monitor a log');
    await user.start('Monitor a log');
    expect(await user.outcome()).toMatch(/^caution: nothing tested/);
    await user.looks('untested');

    await user.follow('chronosplit');
    const [header, ...rows] = windows(6, 20).trim().split('\n');
    const every = (rest) => [header, ...rows.filter((_, row) => row % 2 === rest)].join('\n');
    await user.upload({ 'train.csv': every(0), 'test.csv': every(1) });
    await user.follow('Audit a split');
    await user.start('Audit a split');
    expect(await user.outcome()).toMatch(/^finding: leak found/);
    await user.looks('audit');
  });
});
