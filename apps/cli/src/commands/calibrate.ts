import type { Command } from 'commander';

export function addCalibrate(_program: Command): void {}
