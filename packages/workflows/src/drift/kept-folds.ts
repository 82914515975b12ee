import { existsSync, statSync } from 'node:fs';
import { copyFile, readdir, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { hashJson } from '@chronosplit/core/internal';
import type { FoldSettings } from '@chronosplit/drift/internal';
import { hashFiles, writeWholeFile } from '@chronosplit/io/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import { BASELINE } from '../predict/baseline-model';
import { parseCommand } from '../predict/command';

/** Other files that a command names may be its logs, which change from run to run. */
const CODE_OR_SETTINGS = /\.(py|ipynb|[cm]?[jt]s|r|jl|rb|pl|sh|jar|json|ya?ml|toml|ini|cfg)$/i;

/** The model's output for each finished fold. It lies beside `--out`, which must appear whole or not at all. */
export class KeptFolds {
  private constructor(
    readonly folder: string,
    private readonly key: string,
  ) {}

  /** A fold is found again only for the same command, scripts, working folder, snapshot and settings. */
  static async open(
    out: string,
    model: string,
    manifest: Manifest,
    settings: FoldSettings,
  ): Promise<KeptFolds> {
    const words = model === BASELINE ? [] : parseCommand(model);
    const scripts = words
      .map((word) => word.replace(/^--?[\w-]+=/, ''))
      .filter((word, index) => index === 0 || CODE_OR_SETTINGS.test(word))
      .filter((word) => existsSync(word) && statSync(word).isFile());
    const key = hashJson({
      model,
      scripts: await hashFiles(scripts),
      cwd: process.cwd(),
      manifest,
      settings,
    });
    const path = resolve(out);
    return new KeptFolds(join(dirname(path), `.${basename(path)}.chronosplit-folds`), key);
  }

  find(fold: number): string | undefined {
    return existsSync(this.pathOf(fold)) ? this.pathOf(fold) : undefined;
  }

  async keep(fold: number, output: string): Promise<void> {
    await writeWholeFile({ out: this.pathOf(fold), force: true, inputs: [] }, (path) =>
      copyFile(output, path),
    );
  }

  async count(): Promise<number> {
    const names = existsSync(this.folder) ? await readdir(this.folder) : [];
    return names.filter((name) => name.startsWith(this.key) && name.endsWith('.parquet')).length;
  }

  discard(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true });
  }

  private pathOf(fold: number): string {
    return join(this.folder, `${this.key}-${fold}.parquet`);
  }
}
