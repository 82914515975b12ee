// A person at the page, who finds things by their labels and works them with the mouse or the keyboard alone.
import { join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { findChromium } from '../../../../test/support/chromium';

const executablePath = findChromium();
export const hasBrowser = Boolean(executablePath);
if (!hasBrowser)
  process.stderr.write('The tests of the web page were skipped: there is no chromium on PATH.\n');

/** Every journey is made by both. Whatever either `looks` at is checked in both light and dark. */
export const PROFILES = [
  { name: '1280 px, light, mouse', width: 1280, colorScheme: 'light', byKeyboard: false },
  { name: '390 px, dark, keyboard', width: 390, colorScheme: 'dark', byKeyboard: true },
];
export const JOURNEY = { timeout: 600_000 };
const PATIENCE_MS = 60_000;
const MAX_KEYS = 400;

let browser: Browser;
export function useBrowser() {
  beforeAll(async () => {
    if (hasBrowser) browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
  });
  afterAll(() => browser?.close());
}

export async function visit(url, { width, colorScheme, byKeyboard } = PROFILES[0], settings = {}) {
  const context = await browser.newContext({ viewport: { width, height: 850 }, colorScheme, ...settings });
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') console.error(await page.locator('body').innerText());
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);

  /** Goes there with Tab alone, so it fails for whatever the keyboard cannot reach. */
  async function tabTo(target) {
    await target.waitFor();
    const handle = await target.elementHandle();
    for (let turn = 0; turn < MAX_KEYS; turn++) {
      const key = await handle.evaluate((element) => {
        if (element === document.activeElement) return undefined;
        const isAhead =
          document.activeElement.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
        return isAhead ? 'Tab' : 'Shift+Tab';
      });
      if (!key) return;
      await page.keyboard.press(key);
    }
    throw new Error(`The keyboard cannot reach ${target}`);
  }
  async function work(target, key = 'Enter') {
    if (!byKeyboard) return target.click();
    await tabTo(target);
    await page.keyboard.press(key);
  }
  const named = (role, name, within = page) => within.getByRole(role, { name, exact: true });
  const field = (label) => page.getByLabel(label, { exact: true });
  /** Waits for the view to be replaced, so that the next step cannot act on the old one. */
  async function leave(action) {
    const heading = await page.locator('h1').elementHandle();
    await action();
    await page.waitForFunction((old) => !old.isConnected, heading);
  }

  const user = {
    page,
    field,
    press: (name, within) => work(named('button', name, within)),
    /** Presses a button that leads to another view. */
    start: (name) => leave(() => user.press(name)),
    follow: (name) => leave(() => work(named('link', name).first())),
    goTo: async (address) => page.url() === address || leave(() => page.goto(address)),
    back: () => leave(() => page.goBack()),
    unfold: (title) => work(page.locator('summary').filter({ hasText: new RegExp(`^${title}( ·|$)`) })),
    tick: (name, group) => work(named('checkbox', name, group ? named('group', group) : page), 'Space'),
    async type(label, text) {
      if (!byKeyboard) return field(label).fill(text);
      await tabTo(field(label));
      await page.keyboard.press('ControlOrMeta+A');
      await page.keyboard.type(text);
    },
    async choose(label, choice) {
      const select = field(label);
      await select.locator('option').getByText(choice, { exact: true }).waitFor({ state: 'attached' });
      if (!byKeyboard) return select.selectOption({ label: choice });
      await tabTo(select);
      const steps = await select.evaluate(
        ({ options, selectedIndex }, text) =>
          [...options].findIndex((each) => each.text === text) - selectedIndex,
        choice,
      );
      for (let step = 0; step < Math.abs(steps); step++)
        await page.keyboard.press(steps > 0 ? 'ArrowDown' : 'ArrowUp');
    },
    /** Into the field of this label, or else on the first page. */
    async pick(files, label) {
      const chooser = page.waitForEvent('filechooser');
      await work(field(label ? `Upload: ${label}` : 'Upload data or predictions'), 'Space');
      const given = Object.entries(files).map(([name, text]) => ({
        name,
        mimeType: 'text/plain',
        buffer: Buffer.from(text),
      }));
      await (await chooser).setFiles(given);
    },
    /** Like `pick`, and waits until the page has taken the files. */
    async upload(files, label) {
      if (!label) return leave(() => user.pick(files));
      await user.pick(files, label);
      const row = page.locator('[data-option]').filter({ has: field(`Upload: ${label}`) });
      const taken = row.locator('option:checked, li').filter({ hasText: Object.keys(files).at(-1) });
      await taken.first().waitFor({ state: 'attached' });
    },
    sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    /** The badge of the run on show, once that has ended, as its tone and text. */
    async outcome() {
      const badge = page.locator('.heading .badge').filter({ hasNotText: /^(waiting|running)$/ });
      return badge.evaluate(({ classList, textContent }) => `${classList[1]}: ${textContent}`);
    },
    /** The error that is shown at an option's field. */
    errorAt: (option) => page.locator(`[data-option=${option}]`).getByRole('alert').innerText(),
    figure: (name) =>
      page
        .locator('.figures div')
        .filter({ has: page.getByText(name, { exact: true }) })
        .locator('dd')
        .innerText(),
    /** The rows of the table in the card of this title. */
    async rows(title) {
      const rows = named('region', title).locator('tbody tr');
      await rows.first().waitFor();
      return rows.evaluateAll((all) =>
        all.map(({ cells }) => [...cells].map((cell) => cell.textContent.trim())),
      );
    },
    /** Set CHRONOSPLIT_SCREENSHOTS to a folder to keep a picture of each. */
    async looks(name) {
      const folder = process.env.CHRONOSPLIT_SCREENSHOTS;
      // The user's own comes last, and so stays.
      for (const scheme of colorScheme === 'light' ? ['dark', 'light'] : ['light', 'dark']) {
        await page.emulateMedia({ colorScheme: scheme });
        expect(await page.evaluate(findFlaws), `${name} in ${scheme}`).toEqual([]);
        if (folder)
          await page.screenshot({ path: join(folder, `${name}-${width}-${scheme}.png`), fullPage: true });
      }
    },
  };
  return user;
}

/** Runs in the page: what sticks out, has no name, spells a flag, or is too faint for WCAG AA. */
function findFlaws() {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const known = new Map();
  function luminance(color) {
    if (known.has(color)) return known.get(color);
    canvas.fillStyle = color;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(
      (value) => ((value / 255 + 0.055) / 1.055) ** 2.4,
    );
    return known.set(color, 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05).get(color);
  }
  function backgroundOf(element) {
    const { backgroundColor } = getComputedStyle(element);
    return backgroundColor === 'rgba(0, 0, 0, 0)' ? backgroundOf(element.parentElement) : backgroundColor;
  }
  return [...document.body.querySelectorAll('*')].flatMap((element) => {
    if (!element.checkVisibility()) return [];
    const text = [...element.childNodes]
      .map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : ''))
      .join('');
    const { left, right } = element.getBoundingClientRect();
    const shades = [getComputedStyle(element).color, backgroundOf(element)].map(luminance);
    const flaws = {
      'sticks out': left < 0 || right > innerWidth + 0.5,
      'is too faint': text.trim() && Math.max(...shades) / Math.min(...shades) < 4.5,
      'has no name':
        element.matches('input, select, textarea') && !element.labels.length && !element.ariaLabel,
      'spells an option as code': /(^|\s)--[a-z]|`[a-z]\w+[`:]|\[object /.test(text),
    };
    return Object.keys(flaws).flatMap((flaw) => (flaws[flaw] ? `${element.localName} ${flaw}: ${text}` : []));
  });
}
