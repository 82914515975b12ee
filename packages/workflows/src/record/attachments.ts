// A record vouches for the scores that it holds, so it takes only those of its own snapshot and model.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseCalibrators } from '@chronosplit/calibration/internal';
import { InputError, plural, quote, quoteList, type Warning } from '@chronosplit/core/internal';
import {
  hasInterval,
  type MetricName,
  metricNamed,
  metricsOfTask,
  valueIn,
} from '@chronosplit/metrics/internal';
import { outlineOf } from '@chronosplit/report/internal';
import {
  type Manifest,
  type ModelFiles,
  type RecordedCalibrators,
  type RecordedEvaluation,
  type RecordedScores,
  shortHash,
  type TrainedOn,
} from '@chronosplit/snapshot/internal';
import { recordFile } from '../evaluate/provenance';
import { readJsonObject } from '../json-file';
import { BASELINE } from '../predict/baseline-model';
import { readEvaluation, type StoredEvaluation } from './read-evaluation';

export const CALIBRATORS_FILE = 'calibrators.json';

/** The model that is being recorded. */
export interface Subject {
  manifest: Manifest;
  model: ModelFiles;
  trainedOn: TrainedOn;
}

const WORST_COUNT = 5;

function checkEvaluation({ metrics, file }: StoredEvaluation, { manifest, model, trainedOn }: Subject): void {
  const { snapshot, lineageOf } = metrics;
  const { record, stamps = [] } = lineageOf?.model ?? {};
  const id = quote(shortHash(manifest.id));
  const refuse = (problem: string) =>
    new InputError(
      'evaluation_mismatch',
      problem,
      `Evaluate this model on the test set of the snapshot ${id}.`,
      {
        file,
      },
    );
  if (!snapshot) throw refuse('This evaluation was made without a snapshot.');
  if (snapshot.id !== manifest.id)
    throw refuse(`This evaluation is of the snapshot ${quote(shortHash(snapshot.id))}.`);
  if (snapshot.split === 'validation' && trainedOn === 'train+validation')
    throw refuse('This evaluation is of the validation set, which the model trained on.');
  if (record && record.model !== model.sha256)
    throw refuse(`This evaluation is of the model ${quote(record.name)}, which has another hash.`);
  const fittedOn = new Set([...stamps, ...(record ? [shortHash(record.snapshot)] : [])]);
  const others = [...fittedOn].filter((stamp) => stamp !== shortHash(manifest.id));
  if (others.length)
    throw refuse(`This evaluation is of a model that was fitted on the snapshot ${quoteList(others)}.`);
}

export function recordEvaluation(
  stored: StoredEvaluation,
  subject: Subject,
): { evaluation: RecordedEvaluation; warnings: Warning[] } {
  checkEvaluation(stored, subject);
  const { metrics, users, provenance, sha256 } = stored;
  const { task = 'classification', overall, seen, unseen, snapshot, gates } = metrics;
  const scoresOf = (slice: object) => {
    const { count, intervals = null, calibration } = slice as RecordedScores & { calibration?: object };
    const values = (own: boolean) =>
      Object.fromEntries(
        metricsOfTask(task)
          .filter((metric) => hasInterval(metric) === own)
          .map((metric) => [metric.name, valueIn(slice, metric)]),
      );
    return { count, ...values(true), ...(calibration && { calibration: values(false) }), intervals };
  };
  const { against, difference, againstModel, lineageOf } = metrics;
  const champion = lineageOf?.against?.record;
  const perClass = overall && 'perClass' in overall ? overall.perClass : [];
  const evaluation: RecordedEvaluation = {
    sha256,
    predictions: provenance?.predictions ?? null,
    split: snapshot?.split ?? 'test',
    lineage: metrics.lineage ?? 'unchecked',
    task,
    positive: 'positive' in metrics ? metrics.positive : undefined,
    overall: scoresOf(overall as object),
    seen: seen && scoresOf(seen),
    unseen: unseen && scoresOf(unseen),
    worstSlices: outlineOf(metrics).columns.flatMap(({ column, slices }) =>
      slices.slice(0, WORST_COUNT).map(({ label, own }) => ({ column, value: label, ...scoresOf(own) })),
    ),
    worstClasses: perClass
      .filter(({ support }) => support > 0)
      .sort((a, b) => (a.f1 ?? 0) - (b.f1 ?? 0))
      .slice(0, WORST_COUNT)
      .map(({ label, precision, recall, f1, support }) => ({ label, precision, recall, f1, support })),
    worstUsers: users.worst.items.slice(0, WORST_COUNT).map((worst) => {
      const { user, unseen, count } = worst;
      return { user, unseen, count, ...('mae' in worst ? { mae: worst.mae } : { macroF1: worst.macroF1 }) };
    }),
    gates: gates.map(({ gate, value, passed }) => ({ gate, value, passed })),
    ...(against?.overall &&
      difference?.overall && {
        against: {
          name: champion?.name ?? againstModel ?? null,
          model: champion?.model ?? null,
          predictions: provenance?.againstPredictions ?? null,
          overall: scoresOf(against.overall),
          difference: scoresOf(difference.overall),
        },
      }),
  };
  return { evaluation, warnings: [...evaluationWarnings(stored, subject), ...metrics.warnings] };
}

function evaluationWarnings({ metrics }: StoredEvaluation, { trainedOn }: Subject): Warning[] {
  const warnings: Warning[] = [];
  const failed = metrics.gates.filter(({ passed }) => !passed).map(({ gate }) => gate);
  if (failed.length) {
    const message = `The evaluation failed ${plural(failed.length, 'gate')}: ${quoteList(failed)}.`;
    warnings.push({ code: 'gate_failed', message });
  }
  if (metrics.model === BASELINE) {
    const message = `The scores are of predictions that name the model ${quote(BASELINE)}. The built-in baseline is never saved, so they may not be this model's.`;
    warnings.push({ code: 'model_differs', message });
  }
  if (metrics.snapshot?.split === 'validation') {
    const message = 'The scores are of the validation set, which flatters a model that was tuned on it.';
    warnings.push({ code: 'not_tested', message });
  }
  if (
    trainedOn === 'train+validation' &&
    !metrics.lineageOf?.model.record &&
    metrics.lineageOf?.model.stamps
  ) {
    const message =
      'The scores are of the model that `predict` fitted. Unless its command also trained on {validation}, that is the model before it was refitted.';
    warnings.push({ code: 'scored_before_refit', message });
  }
  if (!metrics.task) {
    const message =
      'An earlier release made this evaluation, and its intervals are too narrow where users are few. Evaluate again.';
    warnings.push({ code: 'narrow_interval', message });
  }
  return warnings;
}

/** `calibrate` leaves its evaluations in `before` and `after`, beside the calibrators. */
export async function recordCalibrators(
  file: string,
  subject: Subject,
  evaluation?: StoredEvaluation,
): Promise<{ calibrators: RecordedCalibrators; warnings: Warning[] }> {
  const { sha256 } = await recordFile(file);
  const json = await readJsonObject(file);
  let fitted: ReturnType<typeof parseCalibrators>;
  try {
    fitted = parseCalibrators(json);
  } catch (error) {
    throw error instanceof InputError ? error.at({ file }) : error;
  }
  const { classes } = subject.manifest;
  if (!fitted.classes.some((label) => classes.includes(label))) {
    const problem = `These calibrators are for ${quoteList(fitted.classes)}, and the snapshot has ${quoteList(classes) || 'no classes'}.`;
    throw new InputError('class_mismatch', problem, "Give this model's calibrators.", { file });
  }

  const folders = ['before', 'after'].map((name) => join(dirname(file), name));
  const found = folders.every(existsSync) ? await Promise.all(folders.map(readEvaluation)) : [];
  const areTheirs = (found[1]?.provenance?.calibrators?.sha256 ?? sha256) === sha256;
  const [before = null, after = null] = (areTheirs ? found : []).map((stored) => {
    checkEvaluation(stored, subject);
    const value = (name: MetricName) => valueIn(stored.metrics.overall, metricNamed(name));
    return { macroF1: value('macroF1'), logLoss: value('logLoss'), ece: value('ece'), brier: value('brier') };
  });
  const warnings: Warning[] = [];
  if (!after) {
    const message =
      'The calibrators came without their before/ and after/, so nothing shows what they were fitted on or whether they help.';
    warnings.push({ code: 'calibrators_unchecked', message });
  }
  if (evaluation && json.model !== evaluation.metrics.model) {
    const nameOf = (model: unknown) => (typeof model === 'string' ? `the model ${quote(model)}` : 'no model');
    const message = `The calibrators name ${nameOf(json.model)}, and the evaluation names ${nameOf(evaluation.metrics.model)}. Calibrators suit only the model that they were fitted for.`;
    warnings.push({ code: 'model_differs', message });
  }
  if (subject.trainedOn === 'train+validation') {
    const message =
      'Calibrators are fitted on the validation set, which this model trained on. They suit the model before it was refitted, and may not suit this one.';
    warnings.push({ code: 'calibrated_before_refit', message });
  }
  return { calibrators: { sha256, method: fitted.toJSON().method, before, after }, warnings };
}
