import { useState } from 'preact/hooks';
import type { Run } from '../../resources';
import type { Options } from '../state/api';
import { findRun } from '../state/library';

interface Draft {
  values: Options;
  /** The run that it last started. */
  run?: string;
}

/**
 * A form's values, kept for as long as the tab, so that neither a mistake nor a reload costs them.
 * `isSpent` is given the run that the kept draft started, and says whether the form should open afresh.
 */
export function useDraft(key: string, initial: Options, isSpent = (_run?: Run) => false) {
  const [draft, setDraft] = useState<Draft>(() => {
    const kept: Draft | null = JSON.parse(storage()?.getItem(key) ?? 'null');
    return kept && !isSpent(findRun(kept.run)) ? kept : { values: initial };
  });
  function change(edit: (draft: Draft) => Draft): void {
    setDraft((last) => {
      const next = edit(last);
      storage()?.setItem(key, JSON.stringify(next));
      return next;
    });
  }
  return [draft, change] as const;
}

export const forgetDraft = (key: string) => storage()?.removeItem(key);
export const forgetDrafts = () => storage()?.clear();

/** A browser that blocks storage throws here. */
function storage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}
