import { realpathSync } from 'node:fs';
import { Engine, findInputFiles } from '@chronosplit/io/internal';
import { definitionOf, type Manifest, type PolicyDefinition } from '@chronosplit/snapshot/internal';
import { writeOutput } from '../output';
import type { RunContext } from '../progress';
import { readTemporalManifest } from '../snapshot-folder';
import { choosePolicy } from './choose-policy';
import { readExtension } from './earlier-snapshot';
import { recordingVersion } from './lock-file';
import { makeSnapshot } from './make-snapshot';
import type { SplitFilesOptions } from './options';

export interface SplitContext extends RunContext {
  /** Stands in for the lock file, which is then neither read nor written. See `definitionOf`. */
  knownVersions?: readonly PolicyDefinition[];
}

/** Splits files under the temporal policy and writes a snapshot folder, whole or not at all. */
export async function splitFiles(given: SplitFilesOptions, context: SplitContext = {}): Promise<Manifest> {
  const { lockFile, ...chosen } = await choosePolicy(given, context.knownVersions);
  const { options } = chosen;
  const { extend } = options;
  const earlier = extend ? await readTemporalManifest(extend) : undefined;
  const files = await findInputFiles(options.inputs);
  const blockFiles = await findInputFiles(options.blocks ? [options.blocks] : []);
  const inputs = [...files, ...blockFiles].map(({ realPath }) => realPath);
  if (extend) inputs.push(realpathSync(extend));

  const make = (folder: string) =>
    Engine.use(async (engine) => {
      const extension = extend && earlier ? await readExtension(engine, extend, earlier) : null;
      return makeSnapshot(
        engine,
        folder,
        { ...chosen, files, blockFiles, earlier, extends: extension },
        context,
      );
    });
  if (!lockFile) return writeOutput(options, inputs, make);
  return recordingVersion(lockFile, definitionOf(chosen), (claim) =>
    writeOutput(options, inputs, async (folder) => {
      const manifest = await make(folder);
      await claim();
      return manifest;
    }),
  );
}
