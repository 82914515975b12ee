import { expect, test } from 'vitest';
import {
  barChart,
  heatMap,
  html,
  legend,
  linearAxis,
  lineChart,
  page,
  shorten,
  table,
  timeAxis,
  warningsBlock,
} from '../src';
import { AS_MARKUP, MARKUP, textOf } from './pages';

const labels = (axis) => axis.ticks.map(({ label }) => label);
const between = (from, to) => labels(timeAxis(Date.parse(from) * 1000, Date.parse(to) * 1000));

test('html escapes strings, also in arrays and attributes, and nested markup only once', () => {
  expect(String(html`<p title="${`"'`}">${['<', html`<b>${'&'}</b>`, 0, null, false]}</p>`)).toBe(
    '<p title="&#34;&#39;">&#60;<b>&#38;</b>0</p>',
  );
});

test('a page forbids scripts and requests', () => {
  expect(page({ title: 'A' })).toContain(`Content-Security-Policy" content="default-src 'none';`);
});

test('long text keeps both ends and whole characters', () => {
  expect(shorten('abcdefghijklmnop', 9)).toBe('abcde…nop');
  expect(shorten('😀'.repeat(9), 6)).toBe('😀😀😀…😀😀');
});

test.each([
  [[0, 1], '0 0.2 0.4 0.6 0.8 1'],
  [[-0.013, null, 0.021], '−0.02 −0.01 0 0.01 0.02 0.03'],
  [[0, 3421], '0 1,000 2,000 3,000 4,000'],
  [[], '0 0.2 0.4 0.6 0.8 1'],
])('an axis over %j has round ticks', (values, expected) => {
  expect(labels(linearAxis(values)).join(' ')).toBe(expected);
});

test('a time axis has ticks on UTC hours, days or months', () => {
  expect(between('2026-01-01T22:30Z', '2026-01-02T01:30Z')).toEqual(['23:00', '2026-01-02', '01:00']);
  expect(between('2026-01-01T05:00Z', '2026-01-03T20:00Z')).toEqual(['2026-01-02', '2026-01-03']);
  expect(between('2013-11-07T00:00Z', '2015-06-05T00:00Z')).toEqual(['2014-01', '2014-07', '2015-01']);
});

test('a missing value breaks a line', () => {
  const points = [0, 1, null, 1, 0].map((y, x) => ({ x, y }));
  const axes = { x: linearAxis([0, 4]), y: linearAxis([0, 1]), xLabel: 'x', yLabel: 'y' };
  expect(String(lineChart([{ label: 'a', color: 'red', points }], axes))).toContain(
    'd="M58 266L159 14M361 14L462 266"',
  );
});

test('names that differ only where they are cut stay different, in every chart', () => {
  const [a, b] = ['a', 'b'].map((middle) => `${'x'.repeat(200)}${middle}${'y'.repeat(200)}`);
  const charts = [
    (label) => barChart([{ label, bars: [{ value: 1 }] }]),
    (label) => legend([{ label, color: 'red' }]),
    (label) => heatMap({ rows: [label], columns: ['c'], rowTitle: '', columnTitle: '', cell: () => null }),
  ];
  for (const chart of charts) {
    const [first, second] = [a, b].map((label) => textOf(page({ title: 'A' }, chart(label))));
    expect(first).toMatch(/ x{79}…y{40} #[0-9a-f]{8} /);
    expect(first).not.toBe(second);
  }
});

test("a header that labels a table's cells stays text", () => {
  for (const name of MARKUP) expect(String(table('lr', ['', name], [['a', 1]]))).not.toMatch(AS_MARKUP);
});

test("a warning's options and commands are set as code, and a user's backticks are not", () => {
  const parts = [
    '"`a`" is odd. Give ',
    { name: 'timeFormat', value: 'day-first' },
    ' to ',
    { command: 'split' },
  ];
  expect(String(warningsBlock([{ code: 'odd', message: '', parts }]))).toContain(
    '&#34;`a`&#34; is odd. Give <code>timeFormat: &#34;day-first&#34;</code> to <code>split</code>',
  );
});
