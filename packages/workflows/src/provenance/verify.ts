import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import {
  conflictingOptions,
  InputError,
  msg,
  option,
  parseOptions,
  type Warning,
} from '@chronosplit/core/internal';
import { Engine, type InputFile } from '@chronosplit/io/internal';
import * as z from 'zod';
import { outputOptions, writeOutput } from '../output';
import { beginStage, type RunContext } from '../progress';
import { type AnyManifest, MANIFEST_FILE, readManifest } from '../snapshot-folder';
import { checkOutputs, type Difference, pickInputs, unlistedFiles } from './files';
import { compareRerun, rerun } from './rerun';

export const verifyOptions = z.strictObject({
  snapshot: z.string({ error: 'expected the snapshot folder' }).min(1),
  inputs: z.array(z.string().min(1)).default([]),
  ...outputOptions.partial().shape,
});
export type VerifyOptions = z.input<typeof verifyOptions>;
type CheckedOptions = z.output<typeof verifyOptions>;

export interface Verification {
  verified: boolean;
  /** Null when the manifest is damaged. */
  id: string | null;
  /** How many files were checked, the manifest among them. */
  checked: { files: number; inputs: number };
  /** Whether running again gave the same split. Null when it was not run. */
  reproduced: boolean | null;
  /** The folder that was written. Only a run that reproduces the snapshot writes one. */
  rebuilt: string | null;
  differences: Difference[];
  warnings: Warning[];
}

const NOT_RUN = { reproduced: null, rebuilt: null };

/** Checks a snapshot's files against its manifest and, given its inputs, makes it again and compares. */
export async function verifySnapshot(given: VerifyOptions, context: RunContext = {}): Promise<Verification> {
  const options = parseOptions(verifyOptions, given);
  const { snapshot, inputs, out, force } = options;
  if (out && inputs.length === 0) {
    throw conflictingOptions(
      msg`${option('out')} rebuilds the snapshot from its inputs, and none are given.`,
      'Name them after the snapshot.',
    );
  }
  if (force && !out)
    throw conflictingOptions(msg`${option('force')} does nothing without ${option('out')}.`, 'Leave it out.');

  let manifest: AnyManifest;
  try {
    manifest = await readManifest(snapshot);
  } catch (error) {
    if (!(error instanceof InputError) || error.code !== 'damaged_manifest') throw error;
    const differences: Difference[] = [
      { code: 'manifest_changed', file: join(snapshot, MANIFEST_FILE), message: error.problem },
    ];
    return {
      verified: false,
      id: null,
      checked: { files: 1, inputs: 0 },
      ...NOT_RUN,
      differences,
      warnings: [],
    };
  }

  beginStage(context, 'Hashing');
  const damage = await checkOutputs(snapshot, manifest);
  const picked = inputs.length ? await pickInputs(inputs, manifest.inputs) : undefined;
  const again =
    picked?.differences.length === 0
      ? await reproduce(options, manifest, picked.files, damage, context)
      : undefined;
  const differences = [...damage, ...(picked?.differences ?? []), ...(again?.differences ?? [])];
  const reproduced = again ? again.differences.length === 0 : null;
  return {
    verified: differences.length === 0,
    id: manifest.id,
    checked: { files: manifest.outputs.length + 1, inputs: picked ? manifest.inputs.length : 0 },
    reproduced,
    rebuilt: reproduced && out ? out : null,
    differences,
    warnings: [...unlistedFiles(snapshot, manifest), ...(again?.warnings ?? [])],
  };
}

/** Thrown to keep a result that is not the recorded one out of `--out`. */
class NotReproduced extends Error {
  constructor(readonly comparison: Awaited<ReturnType<typeof compareRerun>>) {
    super();
  }
}

function reproduce(
  { snapshot, out, force }: CheckedOptions,
  manifest: AnyManifest,
  files: InputFile[],
  damage: Difference[],
  context: RunContext,
) {
  const damaged = damage.map(({ file }) => file);
  const runIn = (target?: string) =>
    Engine.use(async (engine) => {
      const folder = target ?? engine.scratchFile('');
      mkdirSync(folder, { recursive: true });
      const again = { folder, manifest: await rerun(engine, folder, manifest, files, context) };
      beginStage(context, 'Comparing');
      const comparison = await compareRerun(engine, { folder: snapshot, manifest }, again, damaged);
      if (comparison.differences.length) throw new NotReproduced(comparison);
      return comparison;
    });
  const read = [realpathSync(snapshot), ...files.map(({ realPath }) => realPath)];
  return (out ? writeOutput({ out, force }, read, runIn) : runIn()).catch((error) => {
    if (error instanceof NotReproduced) return error.comparison;
    throw error;
  });
}
