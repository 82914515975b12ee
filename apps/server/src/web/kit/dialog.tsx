import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  title: string;
  /** The button that does it. Without one, the dialog can only be closed. */
  action?: string;
  /** It is given the function that closes the dialog. */
  onSubmit(close: () => void): void;
  onClose(): void;
  children: ComponentChildren;
}

/** Opens over the page wherever that is scrolled to, and gives the focus back when it closes. */
export function Dialog({ title, action, onSubmit, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit(close);
        }}
      >
        <h2>{title}</h2>
        {children}
        <div class="row">
          <button type="button" onClick={close}>
            {action ? 'Cancel' : 'Close'}
          </button>
          {action && (
            <button type="submit" class="primary">
              {action}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
