import type { Command } from 'commander';

export function addProvenance(_program: Command): void {}
