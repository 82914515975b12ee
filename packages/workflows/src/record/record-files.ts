import { existsSync, realpathSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import {
  conflictingOptions,
  InputError,
  indexAll,
  messageFields,
  msg,
  option,
  parseOptions,
  REASONS,
  type Warning,
} from '@chronosplit/core/internal';
import { Engine } from '@chronosplit/io/internal';
import { modelCard } from '@chronosplit/report/internal';
import {
  type Manifest,
  type ModelRecord,
  RECORD_FORMAT_VERSION,
  sealRecord,
  sourcesOf,
  type TrainedOn,
  TrainingTally,
  taskOf,
  trainedOnOption,
} from '@chronosplit/snapshot/internal';
import * as z from 'zod';
import { recordFile } from '../evaluate/provenance';
import { writeJson } from '../json-file';
import { outputOptions, writeOutput } from '../output';
import { snapshotOption } from '../predict/predict-files';
import { beginStage, type RunContext } from '../progress';
import {
  ASSIGNMENTS_FILE,
  assignmentColumns,
  REPORT_FILE,
  readSnapshotTable,
  readTemporalManifest,
} from '../snapshot-folder';
import { CALIBRATORS_FILE, recordCalibrators, recordEvaluation } from './attachments';
import { hashModel } from './model-files';
import { readEvaluation } from './read-evaluation';
import { fileIn, RECORD_FILE } from './read-record';

export const recordModelOptions = z.strictObject({
  snapshot: snapshotOption,
  model: z.string({ error: "expected the model's file or folder" }).min(1),
  trainedOn: trainedOnOption.default('train'),
  evaluation: z.string().min(1).optional(),
  calibrators: z.string().min(1).optional(),
  name: z.string().trim().min(1).optional(),
  ...outputOptions.shape,
});
export type RecordModelOptions = z.input<typeof recordModelOptions>;

/** Ties a model to its snapshot: writes `model.json` and a model card, whole or not at all. */
export async function recordModel(given: RecordModelOptions, context: RunContext = {}): Promise<ModelRecord> {
  const options = parseOptions(recordModelOptions, given);
  const { trainedOn } = options;
  const manifest = await readTemporalManifest(options.snapshot);
  beginStage(context, 'Hashing');
  const model = await hashModel(options.model);
  if (model.bytes === 0)
    throw new InputError('empty_input', 'This model is empty.', 'Save the model first.', {
      file: options.model,
    });
  if (`${realLocation(options.out)}${sep}`.startsWith(`${realpathSync(options.model)}${sep}`))
    throw conflictingOptions(
      msg`${option('out')} lies in the model, and would change its hash.`,
      msg`Put ${option('out')} beside it.`,
    );

  const subject = { manifest, model, trainedOn };
  const stored = options.evaluation === undefined ? undefined : await readEvaluation(options.evaluation);
  const evaluated = stored && recordEvaluation(stored, subject);
  const calibratorsFile = options.calibrators && fileIn(options.calibrators, CALIBRATORS_FILE);
  const calibrated = calibratorsFile ? await recordCalibrators(calibratorsFile, subject, stored) : undefined;
  const inputs = [options.snapshot, options.model, stored?.file, calibratorsFile].flatMap((path) =>
    path ? realpathSync(path) : [],
  );

  return writeOutput(options, inputs, async (folder) => {
    beginStage(context, 'Reading');
    const { users, rowCount, timeWindow, classDistribution } = await readTraining(
      options.snapshot,
      manifest,
      trainedOn,
    );
    const { id, assignmentDigest, counts, policy, mapping, imbalance, heldOutUsers } = manifest;
    const record: Omit<ModelRecord, 'outputs' | 'checksum'> = {
      formatVersion: RECORD_FORMAT_VERSION,
      kind: 'record',
      name: options.name ?? model.name,
      task: taskOf(manifest),
      model,
      snapshot: {
        id,
        checksum: manifest.checksum as string,
        assignmentDigest,
        policyVersion: policy.version,
        counts,
        users: manifest.users,
        timeWindow: manifest.timeWindow,
      },
      featureSchemaVersion: manifest.featureSchemaVersion,
      labelSchemaVersion: manifest.labelSchemaVersion,
      timeWindow,
      userCount: users.length,
      rowCount,
      classDistribution,
      seed: manifest.seed,
      // The snapshot's weights are those of its training set alone.
      imbalance: { method: imbalance.method, weights: trainedOn === 'train' ? imbalance.weights : null },
      features: manifest.features,
      policy: {
        ...policy,
        version: stored?.metrics.snapshot?.policyVersion ?? policy.version,
        rejectThreshold: stored?.metrics.rejectThreshold ?? policy.rejectThreshold,
      },
      evaluation: evaluated?.evaluation ?? null,
      calibrators: calibrated?.calibrators ?? null,
      // A warning's details may name files by their paths.
      warnings: [
        ...(evaluated?.warnings ?? [NOT_EVALUATED]),
        ...(calibrated?.warnings ?? []),
        ...manifest.warnings,
      ].map(({ details: _details, ...warning }) => warning),
      training: {
        partitions: trainedOn,
        ...sourcesOf(mapping),
        heldOutUsers,
        users,
      },
    };
    await writeFile(join(folder, REPORT_FILE), modelCard(record));
    const sealed = sealRecord({ ...record, outputs: [await recordFile(join(folder, REPORT_FILE))] });
    await writeJson(join(folder, RECORD_FILE), sealed);
    return sealed;
  });
}

const NOT_EVALUATED: Warning = {
  code: 'not_tested',
  ...messageFields(
    msg`This record has no scores. Give ${option('evaluation')} for a model card that can be signed off.`,
  ),
};

/** The real path that something has, or will have once it is made. */
function realLocation(given: string): string {
  const path = resolve(given);
  return existsSync(path) ? realpathSync(path) : join(realLocation(dirname(path)), basename(path));
}

function readTraining(folder: string, manifest: Manifest, trainedOn: TrainedOn) {
  const { classes } = manifest;
  const hasClasses = taskOf(manifest) === 'classification';
  return Engine.use((engine) =>
    readSnapshotTable(engine, folder, manifest, [ASSIGNMENTS_FILE], async (table) => {
      const { label, unseen: _, ...requests } = assignmentColumns(manifest);
      const plan = await table.plan({
        ...requests,
        label: hasClasses ? label : undefined,
        end: { as: 'time', column: 'end' },
        isEligible: {
          as: 'choice',
          column: 'reason',
          among: REASONS,
          choose: (reason) => +(reason === null),
        },
      });
      const labels = plan.values.label ?? [];
      const tally = new TrainingTally(plan.values.user, labels.length, trainedOn);
      await table.scan(plan, (batch) => tally.add(batch));
      const codes = indexAll(classes, labels);
      const counts = classes.map((name, k) => [name, tally.classCounts[codes[k]] ?? 0]);
      return { ...tally.finish(), classDistribution: hasClasses ? Object.fromEntries(counts) : null };
    }),
  );
}
