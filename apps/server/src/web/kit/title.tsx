import { useLayoutEffect, useRef } from 'preact/hooks';

/** A view's heading. It names the tab, and takes the focus so that the keyboard starts from the top of the view. */
export function Title({ children, isHidden }: { children: string; isHidden?: boolean }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    document.title = `${children} · chronosplit`;
  }, [children]);
  return (
    <h1 ref={heading} tabIndex={-1} class={isHidden ? 'unseen' : undefined}>
      {children}
    </h1>
  );
}
