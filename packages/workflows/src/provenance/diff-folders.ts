import { parseOptions } from '@chronosplit/core/internal';
import { allFinished, Engine } from '@chronosplit/io/internal';
import { diffSnapshots, type Snapshot, type SnapshotDiff } from '@chronosplit/snapshot/internal';
import * as z from 'zod';
import { beginStage, type RunContext } from '../progress';
import { readAssignments, readTemporalManifest } from '../snapshot-folder';

const folder = z.string({ error: 'expected a snapshot folder' }).min(1);
export const diffFoldersOptions = z.strictObject({ earlier: folder, later: folder });
export type DiffFoldersOptions = z.input<typeof diffFoldersOptions>;

/** What changed from one temporal snapshot to another. It reads only their manifests and assignments. */
export async function diffFolders(
  given: DiffFoldersOptions,
  context: RunContext = {},
): Promise<SnapshotDiff> {
  const { earlier, later } = parseOptions(diffFoldersOptions, given);
  return Engine.use(async (engine) => {
    beginStage(context, 'Reading');
    const [from, to] = await allFinished([readSnapshot(engine, earlier), readSnapshot(engine, later)]);
    beginStage(context, 'Matching');
    return diffSnapshots(from, to);
  });
}

async function readSnapshot(engine: Engine, folder: string): Promise<Snapshot> {
  const manifest = await readTemporalManifest(folder);
  const { user, start, truth, target, split } = await readAssignments(engine, folder, manifest);
  return { manifest, windows: { user, start, label: truth, target, split } };
}
