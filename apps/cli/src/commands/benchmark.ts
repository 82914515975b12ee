import type { Command } from 'commander';

export function addBenchmark(_program: Command): void {}
