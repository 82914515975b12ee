import type { Run } from '../../resources';

export const reportAddress = ({ id }: Pick<Run, 'id'>) => `runs/${id}/files/report.html`;

export function Report({ run }: { run: Run }) {
  if (!run.files?.some(({ name }) => name === 'report.html')) return null;
  return (
    <section class="report" aria-label="Report">
      <div class="row">
        <h2>Report</h2>
        <a href={reportAddress(run)} target="_blank" rel="noopener">
          Open in a new tab
        </a>
      </div>
      <iframe src={reportAddress(run)} title="Report" />
    </section>
  );
}
