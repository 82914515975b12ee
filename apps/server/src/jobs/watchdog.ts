// A thread of its own, because the job's main thread can compute for long without a pause.
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';

const INTERVAL_MS = 50;
const { parent, memoryBytes } = workerData as { parent: number; memoryBytes: number };

function check(): void {
  const isOverLimit = process.memoryUsage.rss() > memoryBytes;
  if (!isOverLimit && process.ppid === parent) return;
  try {
    // Workflows print nothing, so any output tells the server why the job died.
    if (isOverLimit) writeSync(1, 'memory');
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}
check();
setInterval(check, INTERVAL_MS);
