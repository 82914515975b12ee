import { existsSync, realpathSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Audit,
  type AuditMapping,
  auditWindows,
  type ExampleRow,
  PARTITIONS,
} from '@chronosplit/audit/internal';
import { InputError, messageFields, msg, option, type Warning } from '@chronosplit/core/internal';
import { Engine, type FileTable } from '@chronosplit/io/internal';
import { readJsonObject, writeJson } from '../json-file';
import { writeOutput } from '../output';
import { beginStage, type RunContext } from '../progress';
import { MANIFEST_FILE, REPORT_FILE, readTemporalManifest } from '../snapshot-folder';
import { hasRows, inputPaths, withInputs } from '../snapshot-rows';
import { type AuditFilesOptions, type CheckedAuditOptions, checkAuditOptions } from './options';
import { findPartitionFiles, openPartitions, readPartitions } from './read-partitions';
import { readSnapshot } from './read-snapshot';

export interface AuditResult extends Audit {
  formatVersion: 1;
  /** The columns and time settings used. Null if no partition has a row. */
  mapping: AuditMapping | null;
}

/** Audits partition files or a snapshot. With `out`, it writes `audit.json` and a report there. */
export async function auditFiles(given: AuditFilesOptions, context: RunContext = {}): Promise<AuditResult> {
  const options = checkAuditOptions(given);
  const { snapshot, holdoutFrom, out, force } = options;
  const source = snapshot
    ? await withInputs(snapshot, await readTemporalManifest(snapshot), options.inputs)
    : undefined;
  const listed = await listHeldOut(options);
  const files = await Promise.all(PARTITIONS.map((name) => findPartitionFiles(options[name])));

  const audit = () =>
    Engine.use(async (engine): Promise<AuditResult> => {
      const { joined, evidence, tables, rows, mapping } = source
        ? await readSnapshot(engine, source, context)
        : await readPartitions(
            await openPartitions(engine, files, { dropInvalid: false, ...options }, context),
            options,
            context,
          );
      beginStage(context, 'Checking');
      const heldOutUsers = [...(evidence.heldOutUsers ?? []), ...listed];
      const result = auditWindows(joined, {
        ...evidence,
        heldOutUsers,
        disjointUsers: options.disjointUsers,
      });
      for (const example of result.findings.flatMap(({ examples }) => examples)) {
        for (const row of example.other ? [example, example.other] : [example]) {
          const code = PARTITIONS.indexOf(row.partition);
          if (rows) row.index = rows[code][row.index];
          locate(row, tables[code] as FileTable);
        }
      }
      if (source && !hasRows(source)) result.warnings.push(NO_ROWS);
      return { formatVersion: 1, ...result, mapping: mapping ?? null };
    });
  if (out === undefined) return audit();

  const manifests = [snapshot, holdoutFrom].flatMap((path) => (path ? realpathSync(manifestAt(path)) : []));
  const inputs = [
    ...files.flat().map(({ realPath }) => realPath),
    ...manifests,
    ...(source ? inputPaths(source) : []),
  ];
  return writeOutput({ out, force }, inputs, async (folder) => {
    const [result, { auditReport }] = await Promise.all([audit(), import('@chronosplit/report/internal')]);
    await writeJson(join(folder, 'audit.json'), result);
    await writeFile(join(folder, REPORT_FILE), auditReport(result));
    return result;
  });
}

const NO_ROWS: Warning = {
  code: 'features_unchecked',
  ...messageFields(
    msg`This snapshot was written with ${option('assignmentsOnly')}, so its features and session ids are not checked. To check them, name the files that were split with ${option('inputs')}.`,
  ),
};

const manifestAt = (path: string) =>
  existsSync(path) && statSync(path).isDirectory() ? join(path, MANIFEST_FILE) : path;

async function listHeldOut({ holdoutUsers = [], holdoutFrom }: CheckedAuditOptions) {
  if (!holdoutFrom) return holdoutUsers;
  const file = manifestAt(holdoutFrom);
  const { heldOutUsers } = await readJsonObject(file);
  if (
    Array.isArray(heldOutUsers) &&
    heldOutUsers.every((name) => ['string', 'number'].includes(typeof name))
  ) {
    return [...holdoutUsers, ...(heldOutUsers as (string | number)[])];
  }
  throw new InputError(
    'no_held_out_users',
    'This has no list of users under "heldOutUsers".',
    msg`Name a snapshot folder or its manifest, or list the users with ${option('holdoutUsers')}.`,
    { file },
  );
}

function locate(example: ExampleRow, { files, relation }: FileTable): void {
  let [file, row] = [0, example.index];
  while (row >= relation.rowsPerFile[file]) row -= relation.rowsPerFile[file++];
  example.file = files[file].path;
  example.row = row + 1;
}
