// What each kind of result comes to. The workflows decide; this only puts their decision into a few words.
import * as workflows from '@chronosplit/workflows/internal';
import type { Conclusion } from '../resources';

const { joinMessages, messageFields, messageOf, plural } = workflows;
type Finding = Pick<Conclusion, 'tone' | 'label'> & { detail?: workflows.Message };

const DONE: Finding = { tone: 'good', label: 'done' };
const untested = (detail?: string): Finding => ({ tone: 'caution', label: 'nothing tested', detail });

const PAIRED: Record<workflows.PairedVerdict['verdict'], Finding> = {
  better: { tone: 'neutral', label: 'first is better' },
  worse: { tone: 'neutral', label: 'second is better' },
  unclear: { tone: 'neutral', label: 'no clear difference' },
  untested: { tone: 'caution', label: 'difference not tested' },
};

function ofEvaluation(evaluation: workflows.AnyEvaluationSummary): Finding {
  const failed = evaluation.gates.filter(({ passed }) => !passed).map(({ gate }) => gate);
  if (failed.length)
    return { tone: 'finding', label: 'gate not met', detail: `Not met: ${failed.join(', ')}` };
  if (!evaluation.overall) return untested('No row was scored.');
  const paired = workflows.judgeDifference(evaluation);
  if (paired) return PAIRED[paired.verdict];
  return { tone: 'good', label: evaluation.gates.length ? 'gates met' : 'scored' };
}

const HARM = ['calibration_worse_on_test', 'calibration_lowered_macro_f1'];

function ofCalibration({ after, warnings }: workflows.CalibrateResult): Finding {
  if (!after.overall) return untested('No test row was scored.');
  return warnings.some(({ code }) => HARM.includes(code))
    ? { tone: 'finding', label: 'worse on test' }
    : DONE;
}

function ofDrift(result: workflows.AnyDriftFile): Finding {
  const { mode, verdict, alertCount } = result;
  if (mode === 'folds-only') return untested('The folds were written, and no model was checked.');
  // An earlier server's results have no verdict, and do not say whether any check could be made.
  const detail = verdict ? workflows.driftOutline.describeVerdict(result) : undefined;
  if (alertCount > 0) return { tone: 'finding', label: plural(alertCount, 'alert'), detail };
  if (!verdict)
    return {
      tone: 'caution',
      label: 'no verdict',
      detail: 'An earlier version ran this, and did not record whether it could check anything.',
    };
  return verdict === 'clear' ? { tone: 'good', label: 'no alerts', detail } : untested(detail);
}

function ofAudit({ passed, checks, findings }: workflows.AuditResult): Finding {
  const skipped = checks.filter(({ status }) => status === 'skipped');
  const reasons = [...new Set(skipped.map(({ reason }) => reason))].join('; ');
  const notes = findings.map(messageOf);
  if (skipped.length)
    notes.push(`${skipped.length} of ${checks.length} checks could not be made: ${reasons}.`);
  const detail = joinMessages(notes, '\n\n');
  if (!passed) {
    const isLeak = findings.some(({ severity, code }) => severity === 'error' && code !== 'empty_partition');
    return { tone: 'finding', label: isLeak ? 'leak found' : 'empty partition', detail };
  }
  if (skipped.some(({ code }) => code === 'out_of_order'))
    return { tone: 'caution', label: 'order not tested', detail };
  return findings.length
    ? { tone: 'caution', label: `no leak, ${plural(findings.length, 'caution')}`, detail }
    : { tone: 'good', label: 'no leak found', detail };
}

function ofVerification(result: workflows.Verification | workflows.RecordVerification): Finding {
  const { verified, differences } = result;
  const intact = (detail: string): Finding => ({ tone: 'good', label: 'files intact', detail });
  if (verified && 'kind' in result && result.checked.modelFiles === 0)
    return intact('The card is unchanged. No model file was given, so none was checked against it.');
  if (verified && 'reproduced' in result && result.reproduced === null)
    return intact('The snapshot is unchanged. No data was given, so the split was not made again.');
  if (verified) return { tone: 'good', label: 'verified' };
  const detail = differences.map(({ file, message }) => `${file}: ${message}`).slice(0, 20);
  return { tone: 'finding', label: plural(differences.length, 'difference'), detail: detail.join('\n') };
}

function ofDiff({ sameAssignments, windows: { moves } }: workflows.SnapshotDiff): Finding {
  const crossed = moves.test.train + moves.train.test;
  if (!crossed) return { tone: 'neutral', label: sameAssignments ? 'same assignments' : 'changed' };
  return {
    tone: 'caution',
    label: 'rows changed sides',
    detail: `${plural(crossed, 'window')} moved between train and test, so a model of one snapshot may have trained on test rows of the other.`,
  };
}

const BY_KIND: Record<string, (result: never) => Finding> = {
  evaluate: ofEvaluation,
  compare: ofEvaluation,
  calibrate: ofCalibration,
  drift: ofDrift,
  monitor: ofDrift,
  audit: ofAudit,
  verify: ofVerification,
  diff: ofDiff,
};

export function conclude(kind: string, result: { warnings?: workflows.Warning[] }): Conclusion {
  const { tone, label, detail = '' } = BY_KIND[kind]?.(result as never) ?? DONE;
  const { message, parts } = messageFields(detail);
  const warnings = result.warnings?.length ?? 0;
  return {
    tone: warnings && tone !== 'finding' ? 'caution' : tone,
    label,
    detail: message || undefined,
    parts,
    warnings,
  };
}
