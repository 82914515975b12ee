import { realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { taskOf } from '@chronosplit/core/internal';
import { foldRangeTable } from '@chronosplit/drift/internal';
import { Engine, ResultWriter } from '@chronosplit/io/internal';
import { foldsReport, type ReportedFolds } from '@chronosplit/report/internal';
import { type FileRecord, FORMAT_VERSION } from '@chronosplit/snapshot/internal';
import { cutTuningFolds, summarizeTuningFolds } from '@chronosplit/split/internal';
import { recordFile } from '../evaluate/provenance';
import { writeJson } from '../json-file';
import { writeOutput } from '../output';
import { beginStage, type RunContext } from '../progress';
import { withOutputs } from '../report-file';
import { REPORT_FILE, readTemporalManifest } from '../snapshot-folder';
import { inputPaths, withInputs } from '../snapshot-rows';
import { checkFoldsOptions, type FoldsFilesOptions } from './options';
import { readSplitRows } from './read-rows';

const TABLE_FILE = 'folds.parquet';
const SUMMARY_FILE = 'folds.json';

/** The content of `folds.json`. */
export interface FoldsFile extends ReportedFolds {
  formatVersion: typeof FORMAT_VERSION;
  outputs: FileRecord[];
}

/** Cuts a snapshot's train and validation rows into tuning folds, and writes them whole or not at all. */
export async function foldsFiles(given: FoldsFilesOptions, context: RunContext = {}): Promise<FoldsFile> {
  const options = checkFoldsOptions(given);
  const { snapshot, count } = options;
  const manifest = await readTemporalManifest(snapshot);
  const { version, strategy, boundary, gap } = manifest.policy;
  const source = await withInputs(snapshot, manifest, options.inputs);
  return writeOutput(options, [await realpath(snapshot), ...inputPaths(source)], (folder) =>
    Engine.use(async (engine) => {
      beginStage(context, 'Reading');
      const { rows, truth } = await readSplitRows(engine, source);
      beginStage(context, 'Cutting');
      const ranges = cutTuningFolds(rows, manifest.policy, count);
      const summary = summarizeTuningFolds(rows, truth, ranges, count);
      beginStage(context, 'Writing');
      const written = await new ResultWriter().write(join(folder, TABLE_FILE), foldRangeTable(ranges));
      const result: FoldsFile = {
        formatVersion: FORMAT_VERSION,
        snapshot: { id: manifest.id, policyVersion: version },
        task: taskOf(manifest),
        settings: { count, strategy, boundary, gap },
        testCount: manifest.counts.test,
        ...summary,
        outputs: [{ name: TABLE_FILE, ...written }],
      };
      const summaryPath = join(folder, SUMMARY_FILE);
      await writeJson(summaryPath, result);
      const beside = [...result.outputs, await recordFile(summaryPath)];
      await writeFile(join(folder, REPORT_FILE), withOutputs(foldsReport(result), beside));
      return result;
    }),
  );
}
