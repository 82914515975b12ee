import { JOBS } from '../form/jobs';
import { ActionButton } from '../kit/action-button';
import { startRun } from '../state/actions';
import { formAddress } from '../state/address';
import type { Offer } from './offer';

export function OfferList({ offers }: { offers: Offer[] }) {
  return (
    <ul class="offers">
      {offers.map(({ kind, options, isReady, title = JOBS[kind].title, about = JOBS[kind].about }) => (
        <li key={title}>
          {isReady ? (
            <ActionButton look="plain" action={() => startRun(kind, options)}>
              {title}
            </ActionButton>
          ) : (
            <a href={formAddress(kind, options)}>{title}</a>
          )}
          <p class="quiet">{about}</p>
        </li>
      ))}
    </ul>
  );
}
