import type { Progress } from '@chronosplit/workflows/internal';

const WIDTH = 24;
const QUIET_MS = 400;
const REDRAW_MS = 80;
const CLEAR_LINE = '\r\x1b[K';

/** A one-line bar that appears only on a terminal, and only once the work has taken a moment. */
export function progressBar(stream: NodeJS.WriteStream): {
  update?: (progress: Progress) => void;
  clear(): void;
} {
  if (!stream.isTTY || process.env.TERM === 'dumb') return { clear() {} };
  const appearsAt = performance.now() + QUIET_MS;
  let drawn: { stage: string; at: number } | undefined;
  return {
    update({ stage, fraction }) {
      const now = performance.now();
      if (now < appearsAt || (drawn?.stage === stage && now < drawn.at + REDRAW_MS)) return;
      drawn = { stage, at: now };
      const bar = '█'.repeat(Math.round(Math.min(fraction, 1) * WIDTH)).padEnd(WIDTH, '░');
      stream.write(`${CLEAR_LINE}${stage.padEnd(10)} ${bar} ${Math.floor(100 * fraction)}%`);
    },
    clear() {
      if (drawn) stream.write(CLEAR_LINE);
    },
  };
}
