import { confinedMemory, machineMemory } from './confinement';

/** Sets DuckDB's memory limit, beyond which it spills to disk. Raises the limit and retries when a query runs out. */
export class Spilling {
  /** The initial limit in bytes. Without it, DuckDB has no limit of ours. */
  share?: number;
  isOn = false;
  private limit = 0;

  constructor(private readonly run: (sql: string) => Promise<unknown>) {}

  /** Call before loading rows into DuckDB. Scanning files in place needs no limit. */
  async turnOn(): Promise<void> {
    if (this.isOn || this.share === undefined) return;
    this.isOn = true;
    await this.setLimit(this.share);
  }

  /** Doubles the limit until `statement` fits. Some buffers cannot spill, and their size cannot be known beforehand. */
  async withMemoryRetry<Result>(statement: () => Promise<Result>): Promise<Result> {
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
