import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { splitReport } from '@chronosplit/report';
import type { Manifest } from '@chronosplit/snapshot';
import { summarizeTimelines } from '@chronosplit/split';
import type { Decision } from '@chronosplit/temporal';

const name = 'report.html';

/** Writes the report, and returns the manifest with it among the outputs. */
export async function writeReport(
  folder: string,
  manifest: Manifest,
  { windows, assignment }: Decision,
): Promise<Manifest> {
  const content = Buffer.from(splitReport(manifest, summarizeTimelines(windows, assignment)));
  await writeFile(join(folder, name), content);
  const sha256 = createHash('sha256').update(content).digest('hex');
  return { ...manifest, outputs: [...manifest.outputs, { name, bytes: content.length, sha256 }] };
}
