import { useEffect, useState } from 'preact/hooks';
import type { Run } from '../../resources';
import { Failure } from '../kit/notice';
import { scoringOf } from '../offers/for-run';
import { submitRun } from '../state/actions';
import { addressOf } from '../state/address';
import { untilAnswered } from '../state/api';
import { Working } from './progress';

/** Goes on from a model's predictions to its scores. Going back then skips this step. */
export function ScoreNext({ run }: { run: Run }) {
  const [error, setError] = useState<Error>();
  useEffect(() => {
    const leaving = new AbortController();
    const { kind, options } = scoringOf(run);
    untilAnswered(() => submitRun(kind, options), leaving.signal).then(
      (scoring) => leaving.signal.aborted || location.replace(addressOf(scoring)),
      setError,
    );
    return () => leaving.abort();
  }, [run.id]);
  return error ? <Failure error={error} /> : <Working stage="Scoring" />;
}
