import { JobForm } from '../form/job-form';
import { JOBS } from '../form/jobs';
import { Title } from '../kit/title';
import { OfferList } from '../offers/offer-list';
import type { Options } from '../state/api';

export function NewRun({ kind, options }: { kind: string; options: Options }) {
  return (
    <>
      <div class="heading">
        <Title>{JOBS[kind].title}</Title>
        <p class="quiet">{JOBS[kind].about}</p>
      </div>
      <JobForm kind={kind} initial={options} />
    </>
  );
}

export function AllJobs() {
  return (
    <>
      <Title>Jobs</Title>
      <div class="card">
        <OfferList offers={Object.keys(JOBS).map((kind) => ({ kind, options: {} }))} />
      </div>
    </>
  );
}
