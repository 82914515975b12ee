import type { ComponentChildren } from 'preact';

interface Props {
  title: string;
  /** What goes beside the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, aside, children }: Props) {
  return (
    <section class="card" aria-label={title}>
      <div class="row">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
