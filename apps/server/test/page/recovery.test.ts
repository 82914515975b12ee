import { describe, expect, test } from 'vitest';
import { csv, scratch } from '../../../../test/support/files';
import { earlierDataFolder, labelled, serve, windows } from '../support';
import { hasBrowser, JOURNEY, PROFILES, useBrowser, visit } from './user';

useBrowser();

const TOKEN = 'a-token-for-this-test';
const SMALL = windows(6, 20);

describe.skipIf(!hasBrowser).each(PROFILES)('$name', (profile) => {
  const focused = ({ page }, option) => page.locator(`[data-option=${option}] :focus`).waitFor();

  test('an error keeps the form as it was, and appears at the field that mends it', JOURNEY, async () => {
    const server = await serve();
    const user = await visit(server.url, profile);
    const rows = Array.from({ length: 60 }, (_, row) => ({
      user_id: `u${row % 6}`,
      timestamp: `0${1 + Math.floor(row / 30)}/03/2026 1${Math.floor(row / 6) % 5}:00`,
      label: 'ab'[row % 5 < 2 ? 0 : 1],
      pulse: 60 + (row % 7),
    }));
    await user.upload({ 'dates.csv': csv(rows) });
    const dataset = user.page.url();
    await user.follow('Split by time');
    await user.type('Time zone', 'Europe/Berlin');
    await user.tick('pulse', 'Critical columns');
    await user.start('Split by time');
    async function isAsItWas() {
      expect(await user.errorAt('timeFormat')).toMatch(/day-first or month-first.*“Time format”/s);
      await focused(user, 'timeFormat');
      expect(await user.field('Time zone').inputValue()).toBe('Europe/Berlin');
      await user.page
        .getByRole('group', { name: 'Critical columns' })
        .getByRole('checkbox', { name: 'pulse', checked: true })
        .waitFor();
    }
    await isAsItWas();
    expect(await user.outcome()).toBe('failure: could not run');
    await user.looks('error');
    await user.back();
    await isAsItWas();
    await user.page.reload();
    await isAsItWas();
    await user.goTo(dataset);
    await user.follow('Split by time');
    await isAsItWas();

    await user.press('Time format: day-first');
    await user.start('Split by time');
    await user.figure('train');
    const [{ id }] = (await server.get('/runs?status=done')).items;
    const { mapping, timeWindow } = await server.get(`/runs/${id}/result`);
    expect([mapping.critical, timeWindow.start]).toEqual([['pulse'], '2026-03-01T09:00:00Z']);
  });

  test('a bad file or value is mended where it is met', JOURNEY, async () => {
    const user = await visit((await serve()).url, profile);
    await user.pick({ 'nothing.csv': '' });
    await user.sees('nothing.csv: This file is empty.');

    const [header, ...rows] = SMALL.trim().split('\n');
    await user.upload({
      'awkward.csv': [`row_id,${header}`, ...rows.map((row, i) => `${i},${row}`), '120,user-5'].join('\n'),
    });
    await user.follow('Split by time');
    await user.unfold('Cuts and policy');
    await user.type('Seed', 'many');
    await user.press('Split by time');
    expect(await user.errorAt('seed')).toBe('Give a whole number.');
    await user.type('Seed', '42');
    await user.unfold('Time');
    await user.type('Window length', 'a minute');
    await user.press('Split by time');
    expect(await user.errorAt('window')).toMatch(/“Window length”.*such as 90s/s);
    await user.type('Window length', '60s');
    await user.start('Split by time');
    expect(await user.errorAt('dropInvalid')).toContain('“Set invalid rows aside”');
    await focused(user, 'dropInvalid');
    await user.page.getByRole('checkbox', { name: 'Set invalid rows aside' }).press('Space');
    await user.start('Split by time');
    expect(await user.errorAt('rowIdColumn')).toContain('“Name of the row number”');
    await user.type('Name of the row number', 'position');
    await user.start('Split by time');
    expect([await user.figure('train'), await user.figure('excluded')]).toEqual(['70', '1']);

    await user.follow('chronosplit');
    await user.upload({ 'scores.csv': labelled('base', 'y_pred') });
    await user.follow('Score against its own labels');
    await user.start('Score predictions');
    expect(await user.errorAt('prediction')).toContain('“Predicted value”');
    await user.choose('Predicted value', 'y_pred');
    await user.start('Score predictions');
    expect(await user.figure('accuracy')).toBe('0.800');

    await user.follow('chronosplit');
    await user.upload({ 'latin.csv': Buffer.from('name,y\nZoë,a\n', 'latin1') });
    expect(await user.errorAt('encoding')).toContain('“Encoding”');
    await user.type('Encoding', 'windows-1252');
    await user.sees('Zoë');
  });

  test(
    'a wrong token is called wrong, a report link asks to sign in, and one can sign out',
    JOURNEY,
    async () => {
      const open = await serve();
      const { id } = await open.run('split', { inputs: [(await open.upload('a.csv', SMALL)).id] });
      await open.stop();
      const { url } = await serve(['--token', TOKEN], { data: open.data });
      const report = `${url}/runs/${id}/files/report.html`;
      const user = await visit(report, profile);
      await user.type('Token', 'wrong');
      await user.press('Sign in');
      expect(await user.page.getByRole('alert').innerText()).toBe('That token is wrong.');
      await user.looks('sign-in');
      await user.type('Token', TOKEN);
      await user.press('Sign in');
      await user.page.waitForURL(report);
      await user.page.goto(`${url}/runs/${'0'.repeat(32)}/files/report.html`);
      await user.sees('There is no such run');
      await user.start('Sign out');
      await user.page.goto(report);
      await user.field('Token').waitFor();
    },
  );

  test('progress and the list of runs go on after the connection was lost', JOURNEY, async () => {
    const server = await serve();
    const user = await visit(server.url, profile);
    const { id } = await server.upload('a.csv', SMALL);
    await user.follow('a.csv');
    await user.follow('Split by time');
    const context = user.page.context();
    await context.setOffline(true);
    await user.press('Split by time');
    await user.sees('The server cannot be reached.');
    await context.setOffline(false);

    // However quick the job is, the page must not learn of its end before the connection is lost.
    await user.page.route('**/runs/*?wait=*', (route) => route.abort());
    await user.page.route('**/runs?limit=*', async (route) => {
      const { items, next } = await server.get('/runs');
      await route.fulfill({
        json: { next, items: items.map((run) => ({ ...run, status: 'running', conclusion: undefined })) },
      });
    });
    await user.start('Split by time');
    await user.page.getByRole('progressbar').waitFor();
    await context.setOffline(true);
    await user.sees('No connection to the server.');
    await user.looks('offline');
    await user.page.unrouteAll({ behavior: 'ignoreErrors' });
    const [run] = (await server.get('/runs')).items;
    await server.ended(run);
    await server.call('PATCH', `/runs/${run.id}`, { body: { name: 'first' } });
    await context.setOffline(false);
    expect(await user.figure('train')).toBe('70');
    await user.page.getByText('No connection').waitFor({ state: 'detached' });

    await user.follow('chronosplit');
    await server.run('split', { inputs: [id], strategy: 'global-time' });
    await user.sees('Snapshot · a.csv');
  });

  test('a refusal to delete is in view far down a list, and names the runs', JOURNEY, async () => {
    const server = await serve();
    await server.run('split', { inputs: [(await server.upload('used.csv', SMALL)).id] });
    for (let number = 0; number < 21; number++) await server.upload(`file-${number}.csv`, 'x');
    const user = await visit(server.url, profile);
    const dialog = user.page.getByRole('dialog');
    await user.press('Show older (2)');
    await user.press('Delete file-0.csv');
    await user.press('Delete', dialog);
    await user.page.getByRole('link', { name: 'file-0.csv' }).waitFor({ state: 'detached' });
    await user.press('Delete used.csv');
    await user.press('Delete', dialog);
    const refusal = dialog.getByRole('alert');
    expect(await refusal.getByRole('link').innerText()).toBe('Snapshot · used.csv');
    const { y, height } = await refusal.boundingBox();
    expect([await user.page.evaluate('scrollY > 300'), y > 0, y + height < 850]).toEqual([true, true, true]);
    await user.looks('refusal');
  });
});

test.skipIf(!hasBrowser)("a dropped file is uploaded, and users' text stays text", JOURNEY, async () => {
  const user = await visit((await serve()).url, { ...PROFILES[1], byKeyboard: false });
  const { page } = user;
  const name = `<u>${'long'.repeat(40)}.csv`;
  const path = scratch({ [name]: SMALL.replace('pulse', '<u>pulse').replaceAll('sit', '<u>sit') });
  // A real drop, which a page's own script cannot imitate.
  const { x, y } = await page.locator('.zone').boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [path(name)], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', { type, x: x + 50, y: y + 50, data });
  }
  await user.sees('<u>sit');
  expect([await page.locator('h1').textContent(), await page.locator('u').count()]).toEqual([name, 0]);
  await user.follow('Split by time');
  await user.tick('<u>pulse', 'Ignored columns');
  await user.looks('long-name');
  await user.start('Split by time');
  await page.frameLocator('iframe').getByText('<u>sit').first().waitFor({ state: 'attached' });
  expect(await page.locator('u').count()).toBe(0);
  await user.looks('long-name');
});

test.skipIf(!hasBrowser)("every run of an earlier server's data folder opens", JOURNEY, async () => {
  const server = await serve([], { data: earlierDataFolder() });
  const user = await visit(server.url);
  await user.sees('Drift · perfect.csv');
  const parts = { split: 'Next', 'benchmark-split': 'Models', diff: 'What changed' };
  for (const { id, kind, error, options } of (await server.get('/runs')).items) {
    await user.goTo(`${server.url}/#/runs/${id}`);
    const name = options.against ? 'Verdict' : (parts[kind] ?? 'Files');
    if (error) expect(await user.errorAt('label')).toContain('Name the right one with “Label”');
    else await user.page.getByRole('region', { name, exact: true }).waitFor();
  }
});
