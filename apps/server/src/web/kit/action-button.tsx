import type { ComponentChildren } from 'preact';
import { useAction } from '../state/hooks';
import { Failure } from './notice';

interface Props {
  action(): Promise<unknown>;
  look?: string;
  label?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button that says, right beside itself, why it failed. */
export function ActionButton({ action, look, label, disabled, children }: Props) {
  const { attempt, isBusy, error } = useAction();
  return (
    <>
      <button
        type="button"
        class={look}
        aria-label={label}
        aria-busy={isBusy}
        disabled={disabled}
        onClick={() => attempt(action)}
      >
        {children}
      </button>
      <Failure error={error} />
    </>
  );
}
