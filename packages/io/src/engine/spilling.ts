import { confinedMemory, machineMemory } from './confinement';

/** The memory beyond which DuckDB spills loaded rows to disk. It gives way, so that no run fails for its sake. */
export class Spilling {
  /** In bytes. Without it, DuckDB takes what it likes. */
  share?: number;
  isOn = false;
  private limit = 0;

  constructor(private readonly run: (sql: string) => Promise<unknown>) {}

  /** For when rows are about to be loaded: a scan of files where they lie needs no limit. */
  async turnOn(): Promise<void> {
    if (this.isOn || this.share === undefined) return;
    this.isOn = true;
    await this.setLimit(this.share);
  }

  /** Buffers that cannot spill grow with a table's width, and only trying shows what they need. */
  async withRoom<Result>(statement: () => Promise<Result>): Promise<Result> {
    for (;;) {
      const { limit } = this;
      try {
        return await statement();
      } catch (error) {
        if (
          !this.isOn ||
          limit >= mostMemory() ||
          !/Out of Memory Error|failed to (pin|allocate)/.test(String(error))
        )
          throw error;
        await this.setLimit(Math.max(this.limit, 2 * limit));
      }
    }
  }

  private setLimit(bytes: number): Promise<unknown> {
    this.limit = Math.min(Math.ceil(bytes), mostMemory());
    return this.run(`SET memory_limit = '${this.limit}B'`);
  }
}

const mostMemory = () => Math.floor(Math.min(0.8 * machineMemory(), confinedMemory()));
