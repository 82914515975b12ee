export interface Progress {
  stage: string;
  /** How much of the stage is done, from 0 to 1. */
  fraction: number;
}

/** What a caller can give any workflow besides its options. */
export interface RunContext {
  onProgress?(progress: Progress): void;
}

/** Announces a stage and gives the function that reports on it, or nothing if nobody listens. */
export function beginStage(
  { onProgress }: RunContext,
  stage: string,
): ((fraction: number) => void) | undefined {
  onProgress?.({ stage, fraction: 0 });
  return onProgress && ((fraction) => onProgress({ stage, fraction }));
}
