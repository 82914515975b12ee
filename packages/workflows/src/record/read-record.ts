import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@chronosplit/core/internal';
import { damagedRecord, type ModelRecord, notARecord, parseRecord } from '@chronosplit/snapshot/internal';
import { readJsonObject } from '../json-file';

export const RECORD_FILE = 'model.json';

export const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

/** A result may be named by its folder or by its JSON file. */
export const fileIn = (path: string, name: string) => (isFolder(path) ? join(path, name) : path);

export async function readRecord(path: string): Promise<ModelRecord> {
  const file = fileIn(path, RECORD_FILE);
  if (!existsSync(file)) throw notARecord(`There is no ${RECORD_FILE} here.`).at({ file: path });
  try {
    return parseRecord(await readJsonObject(file));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error.code !== 'invalid_json') throw error.at({ file });
    throw (file.endsWith(RECORD_FILE) ? damagedRecord() : notARecord('This is not JSON.')).at({ file });
  }
}
