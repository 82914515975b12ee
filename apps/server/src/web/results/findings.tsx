import type { Warning } from '@chronosplit/workflows/internal';
import type { Run } from '../../resources';
import { inPageWords } from '../form/spelling';
import { count } from '../format';
import { Notice } from '../kit/notice';

/** What the run concluded, and every warning. A report repeats them, but far down and in a frame. */
export function Findings({ run: { kind, conclusion }, warnings }: { run: Run; warnings: Warning[] }) {
  return (
    <>
      {conclusion?.detail && (
        <Notice tone={conclusion.tone}>
          {inPageWords({ message: conclusion.detail, parts: conclusion.parts }, kind)}
        </Notice>
      )}
      {warnings.length > 0 && (
        <Notice tone="caution">
          <strong>{count(warnings.length, 'warning')}</strong>
          <ul aria-label="Warnings">
            {warnings.map((warning) => (
              <li key={warning.message}>{inPageWords(warning, kind)}</li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}
