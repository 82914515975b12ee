import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluateFiles, predictFiles, recordModel, splitFiles } from '@chronosplit/workflows/internal';
import { csv, scratch } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

const MODEL = join(import.meta.dirname, '../../../test/support/model.mjs');

/** Twenty windows each: 0 to 13 train, 14 to 16 validate and 17 to 19 test. Even ones are `a`. */
export const windows = (users = ['ann', 'bo', 'cy'], more = (_index) => ({})) =>
  users.flatMap((user) => windowsOf(user, 20, (i) => ({ label: i % 2 ? 'b' : 'a', x: i % 5, ...more(i) })));

/** A folder with a model, and the commands that take names in it. */
export function project() {
  const path = scratch({ 'model.bin': 'weights' });
  const write = (name, rows) => {
    writeFileSync(path(name), csv(rows));
    return path(name);
  };
  const inFolder = (options) =>
    Object.fromEntries(
      Object.entries(options).map(([key, value]) => [
        key,
        /^(snapshot|against|record|againstRecord)$/.test(key) ? path(value) : value,
      ]),
    );
  return {
    path,
    write,
    split: (name, rows, options = {}) =>
      splitFiles(
        {
          inputs: [write(`${name}.csv`, rows)],
          out: path(name),
          holdout: ['cy'],
          policyVersion: 'own',
          ...options,
        },
        { knownVersions: [] },
      ),
    record: (snapshot, out = 'card', options = {}) =>
      recordModel({ snapshot: path(snapshot), model: path('model.bin'), out: path(out), ...options }),
    predict: (snapshot, out, model = 'baseline') =>
      predictFiles({ snapshot: path(snapshot), model, out: path(out) }),
    /** A command that always says `a`, and is handed the files that are named. */
    command: (...files) =>
      `'${process.execPath}' '${MODEL}' '${path('kept')}' "SELECT row_id, 'a' AS prediction FROM input" {output} {input} ${files.join(' ')}`,
    constant: (name, count, prediction = 'a') =>
      write(
        name,
        Array.from({ length: count }, (_, row_id) => ({ row_id, prediction })),
      ),
    evaluate: (predictions, options = {}) =>
      evaluateFiles(
        { predictions: path(predictions), out: path('out'), force: true, ...inFolder(options) },
        { knownVersions: [] },
      ),
  };
}
