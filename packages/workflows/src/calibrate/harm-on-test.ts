import { messageFields, messageOf, msg, type Warning } from '@chronosplit/core/internal';
import type { EvaluationSummary } from '../evaluate/write-evaluation';

/** Rounding alone moves the log loss by less. */
const NOTICEABLE_LOG_LOSS = 1e-9;
/** A few changed predictions move macro F1 by less. */
const NOTICEABLE_MACRO_F1 = 0.005;

const ADVICE =
  'the test windows may differ from validation. The calibrators stay as fitted, because test rows never choose.';

/** What only the calibrated model's evaluation warns of, such as a class that it no longer predicts. */
export function newWarnings(before: EvaluationSummary, after: EvaluationSummary): Warning[] {
  return after.warnings
    .filter(({ message }) => !before.warnings.some((earlier) => earlier.message === message))
    .map((warning) => ({ ...warning, ...messageFields(msg`After calibration: ${messageOf(warning)}`) }));
}

/** A warning for each way in which calibration made the test scores worse. */
export function harmOnTest(
  { overall: raw }: EvaluationSummary,
  { overall: calibrated }: EvaluationSummary,
): Warning[] {
  if (!raw || !calibrated) return [];
  const warnings: Warning[] = [];
  const warn = (code: string, change: string, before: number, after: number) => {
    const message = `Calibration ${change} from ${before.toFixed(4)} to ${after.toFixed(4)}: ${ADVICE}`;
    warnings.push({ code, message, details: { before, after } });
  };
  const [before, after] = [raw, calibrated].map(({ calibration }) => calibration.logLoss ?? 0);
  if (after > before + NOTICEABLE_LOG_LOSS)
    warn('calibration_worse_on_test', 'raised the test log loss', before, after);
  if (calibrated.macroF1 < raw.macroF1 - NOTICEABLE_MACRO_F1)
    warn('calibration_lowered_macro_f1', 'lowered the test macro F1', raw.macroF1, calibrated.macroF1);
  return warnings;
}
