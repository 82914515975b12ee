import type { Command } from 'commander';

export function addDrift(_program: Command): void {}
