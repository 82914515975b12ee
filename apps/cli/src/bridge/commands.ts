import { KINDS, type Kind } from '@chronosplit/server/job-kinds';
import * as workflows from '@chronosplit/workflows/internal';

export interface Command extends Pick<Kind, 'schema' | 'references' | 'run' | 'describe'> {
  /** By default, the result's `warnings`. */
  warningsOf?(result: never): workflows.Warning[];
}

/** The commands that the server runs as jobs, and the demo. */
export const COMMANDS: Record<string, Command> = {
  ...KINDS,
  demo: {
    schema: workflows.demoOptions,
    references: {},
    run: workflows.runDemo,
    warningsOf: ({ manifest, calibration }: workflows.DemoResult) => [
      ...manifest.warnings,
      ...calibration.warnings,
    ],
  },
};

/** What the client asks on its own behalf. */
export const QUERIES: Record<string, Command['run']> = {
  manifest: workflows.checkSnapshot,
  rows: workflows.exportRows,
  weights: async ({ counts }: { counts: Record<string, number> }) => workflows.classWeights(counts),
};
