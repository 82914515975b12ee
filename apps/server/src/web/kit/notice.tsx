import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Conclusion } from '../../resources';
import { complaintOf } from '../form/complaint';

interface Props {
  tone: Conclusion['tone'] | 'failure';
  /** It takes the focus, and so comes into view, whenever this changes. */
  focusOn?: unknown;
  children: ComponentChildren;
}

export function Notice({ tone, focusOn, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (focusOn) box.current?.focus();
  }, [focusOn]);
  return (
    <div ref={box} class={`notice ${tone}`} role={tone === 'failure' ? 'alert' : undefined} tabIndex={-1}>
      {children}
    </div>
  );
}

/** Why something that was asked for did not happen. */
export function Failure({ error }: { error?: Error }) {
  return error ? <Notice tone="failure">{complaintOf(error)?.text}</Notice> : null;
}
