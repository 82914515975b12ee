import { realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { allFinished, Engine, FileTable, findInputFiles, shareMemory } from '@chronosplit/io/internal';
import type { Counted } from '@chronosplit/metrics/internal';
import type { CheckedLineage, PolicyDefinition } from '@chronosplit/snapshot/internal';
import { writeOutput } from '../output';
import { beginStage, type RunContext } from '../progress';
import { readRecords } from '../record/lineage';
import { readTemporalManifest } from '../snapshot-folder';
import { inputPaths, withInputs } from '../snapshot-rows';
import { LOCK_FILE, recordingVersion } from '../split/lock-file';
import { countFile } from './file-source';
import { checkEvaluateOptions, type EvaluateFilesOptions, withDefaults } from './options';
import { recordFiles } from './provenance';
import { aboutSnapshot } from './score';
import { choosePolicy } from './snapshot-policy';
import { countSnapshot } from './snapshot-source';
import {
  type About,
  type AnyEvaluationSummary,
  type EvaluationSummary,
  writeEvaluation,
} from './write-evaluation';

export interface EvaluateContext extends RunContext {
  /** Stands in for the lock file, as it does for `splitFiles`. */
  knownVersions?: readonly PolicyDefinition[];
  /** With `knownVersions`, it is told of a policy version that the caller must record. */
  onNewVersion?(definition: PolicyDefinition): void;
}

/**
 * Scores predictions, against a snapshot or their own labels, and writes an evaluation folder.
 * The result has a classifier's type unless another is asked for. Its `task` tells which it is.
 */
export async function evaluateFiles<Summary extends AnyEvaluationSummary = EvaluationSummary>(
  given: EvaluateFilesOptions,
  context: EvaluateContext = {},
): Promise<Summary> {
  const options = checkEvaluateOptions(given);
  const { snapshot: folder, split = 'test', gates } = options;
  const opened =
    folder === undefined
      ? undefined
      : await withInputs(folder, await readTemporalManifest(folder), options.inputs);
  const snapshot = opened && {
    ...opened,
    ...(await choosePolicy(options, opened.manifest, context.knownVersions)),
  };
  const files = await findInputFiles([options.predictions]);
  const otherFiles = await findInputFiles(options.against ? [options.against] : []);
  const { records, inputs } = await readRecords(options.record, options.againstRecord);
  for (const { realPath } of [...files, ...otherFiles]) inputs.push(realPath);
  if (snapshot) inputs.push(realpathSync(snapshot.folder), ...inputPaths(snapshot));

  const evaluate = (out: string) =>
    Engine.use(async (engine) => {
      const freeBytes = shareMemory(engine, options.memory);
      const table = await FileTable.open(engine, files, options, beginStage(context, 'Opening'));
      const other = otherFiles.length ? await FileTable.open(engine, otherFiles, options) : undefined;
      const tables = other ? [table, other] : [table];
      const about: About = {
        ...(snapshot && aboutSnapshot(snapshot.manifest, split)),
        file: basename(options.predictions),
        model: await modelName(table),
        againstFile: options.against && basename(options.against),
        againstModel: other && (await modelName(other)),
      };
      const job = { records, freeBytes: freeBytes(), onProgress: beginStage(context, 'Scoring') };
      const counting: Promise<Counted & { ignored?: number; checked: CheckedLineage }> = snapshot
        ? countSnapshot({ ...job, ...snapshot, split, tables })
        : countFile({ ...job, table, other, options: withDefaults(options) });
      const [{ ignored, checked, ...counted }, predictions, againstPredictions] = await allFinished([
        counting,
        recordFiles(files),
        other && recordFiles(otherFiles),
      ]);
      beginStage(context, 'Writing');
      return writeEvaluation<Summary>(out, counted, {
        gates,
        warnings: [...tables.flatMap((each) => each.warnings), ...checked.warnings],
        about: { ...about, ignoredRows: ignored, ...checked.result },
        scored: { predictions, againstPredictions },
      });
    });
  const newVersion = snapshot?.newVersion;
  if (newVersion) context.onNewVersion?.(newVersion);
  if (!newVersion || context.knownVersions) return writeOutput(options, inputs, evaluate);
  return recordingVersion(LOCK_FILE, newVersion, (claim) =>
    writeOutput(options, inputs, async (out) => {
      const summary = await evaluate(out);
      await claim();
      return summary;
    }),
  );
}

/** Predictions name their model with a column `model` that has one value, as the baseline's do. */
export async function modelName(table: FileTable): Promise<string | undefined> {
  if (!table.columnNames.includes('model')) return undefined;
  const { values } = await table.plan({ model: { as: 'text', column: 'model' } });
  return values.model.length === 1 ? values.model[0] : undefined;
}
