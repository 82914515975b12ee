import { totalmem } from 'node:os';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { literal } from './sql';

export interface Confinement {
  /** The real path of the only folder that may be read or written. It must hold the temporary folder. */
  folder: string;
  /** Beyond this DuckDB spills to disk, up to `spillBytes`. */
  memoryBytes: number;
  spillBytes: number;
}

const CONFINEMENT = 'chronosplit.confinement';

/** Confines every engine opened from now on, on this thread and on those that it starts. */
export function confineEngines(confinement: Confinement): void {
  setEnvironmentData(CONFINEMENT, confinement);
}

export const confinement = () => getEnvironmentData(CONFINEMENT) as Confinement | undefined;

export const confinedMemory = () => confinement()?.memoryBytes ?? Number.POSITIVE_INFINITY;

export const confining = ({ folder, memoryBytes, spillBytes }: Confinement) =>
  `SET memory_limit = '${Math.ceil(memoryBytes)}B'; SET max_temp_directory_size = '${Math.ceil(spillBytes)}B';
  SET allowed_directories = [${literal(folder)}]; SET enable_external_access = false`;

export const machineMemory = () =>
  Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
