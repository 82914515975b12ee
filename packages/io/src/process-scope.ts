import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

const MACHINE_ID = '/etc/machine-id';
const PID_NAMESPACE = '/proc/self/ns/pid';

/**
 * A name for this user on this machine or in this container. Only within it does a process id tell whether a
 * run is alive. The host name is not enough: the containers of a pod share one.
 */
export function processScope(): string {
  const scope = [
    hostname(),
    existsSync(MACHINE_ID) && readFileSync(MACHINE_ID, 'utf8'),
    existsSync(PID_NAMESPACE) && readlinkSync(PID_NAMESPACE),
    process.getuid?.(),
  ];
  return createHash('sha256').update(JSON.stringify(scope)).digest('hex').slice(0, 12);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
