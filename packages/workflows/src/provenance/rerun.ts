import { join } from 'node:path';
import { canonicalJson, FIRST_READING_VERSION, quoteList, type Warning } from '@chronosplit/core/internal';
import { type Engine, type InputFile, type OutputFormat, tableDifference } from '@chronosplit/io/internal';
import { describeValue, type Manifest } from '@chronosplit/snapshot/internal';
import type { BenchmarkManifest } from '../benchmark/manifest';
import { makeBenchmark } from '../benchmark/split-files';
import type { RunContext } from '../progress';
import { type AnyManifest, MANIFEST_FILE, REPORT_FILE } from '../snapshot-folder';
import { recordedReadOptions } from '../snapshot-rows';
import { makeSnapshot, type SplitJob } from '../split/make-snapshot';
import type { Difference } from './files';

/** Makes a snapshot again in `folder` from its manifest alone. `files` are its inputs, in the recorded order. */
export function rerun(
  engine: Engine,
  folder: string,
  manifest: AnyManifest,
  files: InputFile[],
  context: RunContext,
): Promise<AnyManifest> {
  if (manifest.kind === 'benchmark') {
    const { options, readingVersion = FIRST_READING_VERSION } = manifest as BenchmarkManifest;
    return makeBenchmark(engine, folder, { files, options, readingVersion }, context);
  }
  return makeSnapshot(engine, folder, recordedJob(manifest as Manifest, files), context);
}

function recordedJob(recorded: Manifest, files: InputFile[]): SplitJob {
  const { policy, lockedSettings, output, inputs } = recorded;
  const options = {
    ...recordedReadOptions(recorded),
    format: (output.format ?? undefined) as OutputFormat | undefined,
    assignmentsOnly: output.format === null,
    imbalance: recorded.imbalance.method ?? undefined,
    featureSchema: recorded.featureSchemaVersion,
    labelSchema: recorded.labelSchemaVersion,
  };
  return {
    options,
    policy,
    lockedSettings,
    extends: recorded.extends,
    files: files.filter((_, index) => inputs[index].role === 'windows'),
    blockFiles: files.filter((_, index) => inputs[index].role === 'blocks'),
    recorded,
  };
}

interface Folder {
  folder: string;
  manifest: AnyManifest;
}

/**
 * Every recorded fact and every cell of every table must be equal. Wording and encoding need not be, as a
 * later release may improve them. `damaged` files are already reported, and are not opened.
 */
export async function compareRerun(
  engine: Engine,
  recorded: Folder,
  again: Folder,
  damaged: readonly string[],
): Promise<{ differences: Difference[]; warnings: Warning[] }> {
  const differs = (name: string, message: string): Difference => ({
    code: 'rerun_differs',
    file: join(recorded.folder, name),
    message,
  });
  const { outputs, warnings: _warnings, checksum: _checksum, ...facts } = recorded.manifest as Manifest;
  const differences = changedFacts(facts, again.manifest).map((message) => differs(MANIFEST_FILE, message));
  const otherBytes: string[] = [];
  for (const { name, sha256 } of outputs) {
    const remade = again.manifest.outputs.find((output) => output.name === name);
    if (remade?.sha256 === sha256) continue;
    const paths = [join(recorded.folder, name), join(again.folder, name)] as const;
    const hasCells = name !== REPORT_FILE && !damaged.includes(paths[0]);
    const problem = remade ? hasCells && (await tableDifference(engine, paths)) : 'it is not written';
    if (problem) differences.push(differs(name, `Against the run from the inputs, ${problem}.`));
    else otherBytes.push(name);
  }
  for (const { name } of again.manifest.outputs) {
    if (name === REPORT_FILE || outputs.some((output) => output.name === name)) continue;
    differences.push(differs(name, 'The run from the inputs writes it, and the manifest does not list it.'));
  }
  const message = `The split is the same, but this release writes other bytes for ${quoteList(otherBytes)}.`;
  const isWorthSaying = otherBytes.length > 0 && differences.length === 0;
  return {
    differences,
    warnings: isWorthSaying ? [{ code: 'bytes_differ', message, details: { files: otherBytes } }] : [],
  };
}

const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Only recorded fields are compared, since a later release may record more. */
function changedFacts(recorded: object, again: object, prefix = ''): string[] {
  const found = new Map(Object.entries(again));
  return Object.entries(recorded).flatMap(([name, was]) => {
    const is = found.get(name) ?? null;
    if (isRecord(was) && isRecord(is)) return changedFacts(was, is, `${prefix}${name}.`);
    if (canonicalJson(was) === canonicalJson(is)) return [];
    return `It records ${prefix}${name} ${describeValue(was)}, and the run from the inputs gives ${describeValue(is)}.`;
  });
}
