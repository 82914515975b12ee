import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { calibrateFiles, recordModel, verifyFiles } from '@chronosplit/workflows/internal';
import { describe, expect, test } from 'vitest';
import { FORMAT_1, readJson, scratch } from '../../../test/support/files';
import { project, windows } from './project';

/** From `printf weights | sha256sum`. */
const WEIGHTS = '9a129038d9a00aed0cf6a7ea059ca50a813449061ab87848cf1a13eafdf33b2c';
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const text = (path) => readFileSync(path, 'utf8');

describe('a record', () => {
  test('holds what the policy asks of a training run', async () => {
    const { split, record, path } = project();
    const rows = windows(undefined, (i) => ({ label: i % 7 ? 'a' : 'b' }));
    const manifest = await split('s', rows, { seed: 7, featureSchema: 'f3', labelSchema: 'l2' });
    const result = await record('s');
    expect(readJson(path('card/model.json'))).toEqual(result);
    const span = {
      rows: 14,
      start: '2026-01-01T00:00:00Z',
      lastStart: '2026-01-01T00:13:00Z',
      end: '2026-01-01T00:14:00Z',
    };
    expect(result).toMatchObject({
      formatVersion: 1,
      model: { name: 'model.bin', bytes: 7, sha256: WEIGHTS },
      snapshot: { id: manifest.id, checksum: readJson(path('s/manifest.json')).checksum },
      featureSchemaVersion: 'f3',
      labelSchemaVersion: 'l2',
      timeWindow: { start: span.start, end: span.end },
      userCount: 2,
      rowCount: 28,
      classDistribution: { a: 24, b: 4 },
      seed: 7,
      imbalance: { method: 'class-weights', weights: { a: 7 / 12, b: 3.5 } },
      features: ['x'],
      policy: { version: 'own', rejectThreshold: 0.55 },
      training: {
        heldOutUsers: ['cy'],
        users: [
          { user: 'ann', ...span },
          { user: 'bo', ...span },
        ],
      },
    });
    expect(codes(result)).toContain('not_tested');
  });

  test('of a refitted model counts the validation windows that may train, and spans them all', async () => {
    const { split, record } = project();
    await split(
      's',
      windows(undefined, (i) => ({ x: i === 19 || i === 16 ? '' : 1 })),
      { critical: ['x'], ratios: { train: 50, validation: 40, test: 10 } },
    );
    const { rowCount, timeWindow } = await record('s', 'card', { trainedOn: 'train+validation' });
    // Minute 16 is in validation, though it lacks a critical feature and so may not train.
    expect([rowCount, timeWindow.end]).toEqual([32, '2026-01-01T00:17:00Z']);
  });

  test.each([
    ['regression', (i) => ({ label: i + 0.5 }), {}],
    ['none', () => ({}), { task: 'none' }],
  ])('for the task %s has no classes', async (task, more, options) => {
    const { split, record } = project();
    await split('s', windows(undefined, more), options);
    expect(await record('s')).toMatchObject({ task, rowCount: 28, classDistribution: null });
  });

  test('has the same bytes in any folder, and names none', async () => {
    const make = async () => {
      const { split, predict, evaluate, record, path } = project();
      await split('s', windows());
      await predict('s', 'p.csv');
      await evaluate('p.csv', { snapshot: 's' });
      await calibrateFiles({ predictions: path('p.csv'), snapshot: path('s'), out: path('fitted') });
      await record('s', 'card', { evaluation: path('out'), calibrators: path('fitted') });
      return text(path('card/model.json')) + text(path('card/report.html'));
    };
    const first = await make();
    expect(await make()).toBe(first);
    expect(first).not.toContain(tmpdir());
  });

  test("keeps users' text as text on its card, which loads nothing", async () => {
    const { split, predict, evaluate, record, path } = project();
    await split(
      's',
      windows(['<i>ann', 'bo', 'cy'], (i) => ({ label: i % 2 ? '<i>b' : '__proto__', '<i>y': '<i>' })),
    );
    await predict('s', 'p.parquet');
    await evaluate('p.parquet', { snapshot: 's', by: ['<i>y'] });
    await record('s', 'card', { evaluation: path('out'), name: '<i>model' });
    expect(text(path('card/report.html'))).not.toMatch(/<i>|<script|https?:\/\//);
    expect((await verifyFiles({ record: path('card') })).verified).toBe(true);
  });

  test("is replaced by --force, which spares another tool's model.json", async () => {
    const { split, record, path } = project();
    await split('s', windows());
    await record('s');
    expect((await record('s', 'card', { name: 'second', force: true })).name).toBe('second');
    writeFileSync(path('card/model.json'), '{ "formatVersion": 1, "trees": [] }');
    await expect(record('s', 'card', { force: true })).rejects.toMatchObject({ code: 'output_exists' });
  });

  test.each([
    ['absent', 'card', 'file_not_found'],
    ['empty', 'card', 'empty_input'],
    ['saved', 'saved/card', 'conflicting_options'],
  ])('of the model %s in %s is refused', async (model, out, code) => {
    const { split, record, path } = project();
    await split('s', windows());
    mkdirSync(path('empty'));
    cpSync(path('model.bin'), path('saved/model.bin'));
    await expect(record('s', out, { model: path(model) })).rejects.toMatchObject({ code });
    expect(existsSync(path(out))).toBe(false);
  });
});

describe('its evaluation', () => {
  async function scored(options = {}) {
    const own = project();
    await own.split('s', windows());
    own.constant('p.csv', 60);
    await own.evaluate('p.csv', { snapshot: 's', ...options });
    return {
      ...own,
      attach: (more = {}) => own.record('s', 'with', { evaluation: own.path('out'), ...more }),
    };
  }

  test('gives scores, hashes, failed gates and the threshold that was used', async () => {
    const own = await scored({
      gates: ['unseen.accuracy>0.9'],
      rejectThreshold: 0.7,
      policyVersion: 'strict',
    });
    const result = await own.attach();
    const { metrics, predictions } = readJson(own.path('out/provenance.json'));
    expect(result).toMatchObject({
      snapshot: { policyVersion: 'own' },
      policy: { version: 'strict', rejectThreshold: 0.7 },
      evaluation: {
        sha256: metrics.sha256,
        predictions,
        seen: { count: 6, accuracy: expect.closeTo(1 / 3), intervals: { unit: 'user', units: 2 } },
        unseen: { count: 20, accuracy: 0.5, intervals: null },
        worstClasses: [{ label: 'b', f1: 0 }, { label: 'a' }],
      },
    });
    expect(codes(result)).toContain('gate_failed');
    expect(text(own.path('with/report.html'))).toContain('The evaluation failed 1 gate');
  });

  test('of a regression gives its errors', async () => {
    const { split, constant, evaluate, record, path } = project();
    await split(
      's',
      windows(undefined, (i) => ({ label: i + 0.5 })),
    );
    constant('p.csv', 60, 0.5);
    await evaluate('p.csv', { snapshot: 's' });
    expect((await record('s', 'card', { evaluation: path('out') })).evaluation).toMatchObject({
      seen: { mae: 18 },
      unseen: { mae: 9.5 },
      worstUsers: [{ mae: 18 }, { mae: 18 }, { user: 'cy', mae: 9.5 }],
    });
  });

  test('must be of the same snapshot', async () => {
    const { split, attach, path } = await scored();
    await split('other', windows(), { gap: '1m' });
    await expect(attach({ snapshot: path('other') })).rejects.toMatchObject({ code: 'evaluation_mismatch' });
  });

  test('must not be of rows that trained', async () => {
    const { attach } = await scored({ split: 'validation' });
    await expect(attach({ trainedOn: 'train+validation' })).rejects.toMatchObject({
      code: 'evaluation_mismatch',
    });
    expect(codes(await attach())).toContain('not_tested');
  });

  test("must not have been checked by another model's record, or another snapshot's", async () => {
    const { split, record, evaluate, attach, path } = await scored();
    await split('other', windows(), { gap: '1m' });
    await record('other', 'elsewhere');
    await record('s', 'rival', { model: path('p.csv') });
    for (const [name, problem] of [
      ['elsewhere', /fitted on the snapshot/],
      ['rival', /another hash/],
    ]) {
      await evaluate('p.csv', { snapshot: 's', record: name });
      await expect(attach()).rejects.toThrow(problem);
    }
  });

  test('must not have been edited', async () => {
    const { attach, path } = await scored();
    writeFileSync(
      path('out/metrics.json'),
      text(path('out/metrics.json')).replace('"accuracy":0.5', '"accuracy":0.9'),
    );
    await expect(attach()).rejects.toMatchObject({ code: 'invalid_evaluation' });
  });

  test("is doubted if it or the calibrators are the baseline's", async () => {
    const { predict, evaluate, attach, path } = await scored();
    await predict('s', 'baseline.csv');
    await calibrateFiles({ predictions: path('baseline.csv'), snapshot: path('s'), out: path('fitted') });
    expect(codes(await attach({ calibrators: path('fitted') }))).toContain('model_differs');
    await evaluate('baseline.csv', { snapshot: 's' });
    expect(codes(await attach({ force: true }))).toContain('model_differs');
  });

  test('may be from the first release', async () => {
    const path = scratch({ 'model.bin': 'weights' });
    const evaluation = join(FORMAT_1, 'evaluation/result');
    const options = {
      snapshot: join(FORMAT_1, 'snapshot'),
      model: path('model.bin'),
      evaluation,
      out: path('card'),
    };
    const result = await recordModel(options);
    const { macroF1 } = readJson(join(evaluation, 'metrics.json')).overall;
    expect(result.evaluation).toMatchObject({
      predictions: null,
      lineage: 'unchecked',
      overall: { macroF1 },
    });
    expect(codes(result)).toContain('narrow_interval');
    expect(text(path('card/report.html'))).not.toMatch(/undefined|NaN/);
  });
});

describe('verify', () => {
  async function recorded() {
    const { split, record, path } = project();
    await split('s', windows());
    cpSync(path('model.bin'), path('saved/weights/0.bin'));
    writeFileSync(path('saved/__init__.py'), '');
    const result = await record('s', 'card', { model: path('saved') });
    const differences = async (card = 'card', model = 'saved') =>
      (await verifyFiles({ snapshot: path(card), inputs: [path(model)] })).differences.map(
        ({ code, file }) => `${code} ${file.slice(path().length + 1)}`,
      );
    return { path, result, differences };
  }

  test("names each file of a model's folder that changed, came or went", async () => {
    const { path, result, differences } = await recorded();
    // From `sha256sum __init__.py weights/0.bin | sha256sum`.
    expect(result.model.sha256).toBe('3555d32f533144efd4986ca7bfd5f707c675984c921dd62f9262382e4b61f08c');
    expect(await differences()).toEqual([]);
    expect(await differences('card', 'model.bin')).toEqual(['model_changed model.bin']);
    writeFileSync(path('saved/weights/0.bin'), 'Weights');
    writeFileSync(path('saved/.extra'), '');
    rmSync(path('saved/__init__.py'));
    expect(await differences()).toEqual(
      ['__init__.py', 'weights/0.bin', '.extra'].map((name) => `model_changed saved/${name}`),
    );
  });

  test('finds an edited card or record, and lets a record be reformatted or travel alone', async () => {
    const { path, result, differences } = await recorded();
    writeFileSync(path('alone.json'), JSON.stringify(Object.fromEntries(Object.entries(result).reverse())));
    expect(await differences('alone.json')).toEqual([]);
    writeFileSync(path('card/report.html'), 'approved');
    expect(await differences()).toEqual(['file_changed card/report.html']);
    const whole = text(path('card/model.json'));
    for (const content of [whole.replace('"bo"', '"di"'), whole.slice(0, 99)]) {
      writeFileSync(path('card/model.json'), content);
      expect(await differences()).toEqual(['record_changed card/model.json']);
    }
  });

  test('asks for an upgrade when the format is newer', async () => {
    const { path, result, differences } = await recorded();
    writeFileSync(path('card/model.json'), JSON.stringify({ ...result, formatVersion: 2 }));
    await expect(differences()).rejects.toMatchObject({ code: 'newer_format' });
  });
});
