import { join } from 'node:path';
import { InputError } from '@chronosplit/core/internal';
import type { ModelFiles, ModelRecord } from '@chronosplit/snapshot/internal';
import { checkOutputs, type Difference } from '../provenance/files';
import type { Verification } from '../provenance/verify';
import { hashModel } from './model-files';
import { fileIn, isFolder, RECORD_FILE, readRecord } from './read-record';

export interface RecordVerification extends Pick<Verification, 'verified' | 'differences' | 'warnings'> {
  kind: 'record';
  /** These two are null when the record is damaged. */
  name: string | null;
  snapshot: string | null;
  /** How many of the record's files were checked, and how many of the model's. */
  checked: { files: number; modelFiles: number };
}

/** Checks a record against its checksum, its card against the record, and any model against its hash. */
export async function verifyRecord(path: string, modelPath?: string): Promise<RecordVerification> {
  let record: ModelRecord | undefined;
  const differences: Difference[] = [];
  try {
    record = await readRecord(path);
  } catch (error) {
    if (!(error instanceof InputError) || error.code !== 'damaged_record') throw error;
    differences.push({ code: 'record_changed', file: fileIn(path, RECORD_FILE), message: error.problem });
  }
  const checked = { files: 1, modelFiles: 0 };
  // A model.json may travel without its card.
  if (record && isFolder(path)) {
    differences.push(...(await checkOutputs(path, record)));
    checked.files += record.outputs.length;
  }
  if (record && modelPath !== undefined) {
    const model = await hashModel(modelPath);
    differences.push(...modelDifferences(modelPath, model, record.model));
    checked.modelFiles = model.files?.length ?? 1;
  }
  return {
    kind: 'record',
    verified: differences.length === 0,
    name: record?.name ?? null,
    snapshot: record?.snapshot.id ?? null,
    checked,
    differences,
    warnings: [],
  };
}

function modelDifferences(path: string, found: ModelFiles, recorded: ModelFiles): Difference[] {
  const changed = (file: string, message: string): Difference => ({ code: 'model_changed', file, message });
  const otherHash = 'Its SHA-256 is not the one recorded.';
  if (!found.files !== !recorded.files)
    return [changed(path, `The recorded model is a ${recorded.files ? 'folder' : 'file'}, and this is not.`)];
  if (!found.files || !recorded.files)
    return found.sha256 === recorded.sha256 ? [] : [changed(path, otherHash)];
  const [now, then] = [found.files, recorded.files].map(
    (files) => new Map(files.map(({ name, sha256 }) => [name, sha256])),
  );
  return [...new Set([...then.keys(), ...now.keys()])].flatMap((name) => {
    if (now.get(name) === then.get(name)) return [];
    if (!now.has(name)) return changed(join(path, name), 'It is missing.');
    return changed(join(path, name), then.has(name) ? otherHash : 'It is not part of the recorded model.');
  });
}
