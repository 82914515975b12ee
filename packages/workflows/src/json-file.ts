import { readFile, writeFile } from 'node:fs/promises';
import { InputError } from '@chronosplit/core/internal';

/** A JSON file that holds an object, such as a config file. */
export async function readJsonObject(file: string): Promise<Record<string, unknown>> {
  const bytes = await readFile(file).catch(({ code }) => {
    throw new InputError('file_not_found', `This file cannot be opened (${code}).`, 'Check the path.', {
      file,
    });
  });
  try {
    const value = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
    if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
    throw new Error('it holds no object');
  } catch (error) {
    const problem = `This is not a JSON object: ${(error as Error).message}.`;
    throw new InputError('invalid_json', problem, 'Correct it, and save it as UTF-8.', { file });
  }
}

export function writeJson(path: string, value: unknown): Promise<void> {
  return writeFile(path, `${JSON.stringify(value, null, 2)}\n`);
}
