import type { Preview } from '@chronosplit/workflows/internal';
import { useMemo } from 'preact/hooks';
import type { Dataset } from '../../resources';
import { DatasetList } from '../entries/dataset-list';
import { EntryHeader } from '../entries/entry-header';
import { RunList } from '../entries/run-list';
import { complaintOf } from '../form/complaint';
import { useDraft } from '../form/draft';
import { Fold } from '../form/field-list';
import { fieldsOf } from '../form/fields';
import type { Form } from '../form/form';
import { count } from '../format';
import { Card } from '../kit/card';
import { Notice } from '../kit/notice';
import { Table } from '../kit/table';
import { datasetOffers } from '../offers/for-dataset';
import { OfferList } from '../offers/offer-list';
import { Working } from '../results/progress';
import { library } from '../state/library';
import { LAYOUT_OPTIONS, usePreview } from '../state/preview';

export function DatasetView({ dataset }: { dataset: Dataset }) {
  const { id, files } = dataset;
  const [{ values }, change] = useDraft(id, {});
  const { answer: preview, error, isLoading } = usePreview(id, values);
  const complaint = useMemo(() => complaintOf(error), [error]);
  const fields = fieldsOf('split', library.schemas.split).filter(({ name }) => LAYOUT_OPTIONS.includes(name));
  const form: Form = {
    kind: 'split',
    fields,
    values,
    complaint,
    set: (changes) => change((last) => ({ values: { ...last.values, ...changes } })),
  };
  const { fitting = [], others = [] } = Object.groupBy(datasetOffers(dataset, values, preview), ({ fits }) =>
    fits ? 'fitting' : 'others',
  );
  const runs = library.runs.filter(({ needs }) => needs.includes(id));
  return (
    <>
      <EntryHeader entry={dataset}>
        {!files && (
          <a class="button small" href={`datasets/${id}/content`}>
            Download
          </a>
        )}
      </EntryHeader>
      {isLoading ? (
        <Working stage="Reading its columns" />
      ) : (
        <Card title="What to do with it">
          {fitting.length > 0 && <OfferList offers={fitting} />}
          <details class="fold" open={fitting.length === 0}>
            <summary>Jobs that its columns do not suggest</summary>
            <OfferList offers={others} />
          </details>
        </Card>
      )}
      <Card
        title={
          preview
            ? `${count(preview.columns.length, 'column')} and ${count(preview.rowCount, 'row')}`
            : 'Columns'
        }
      >
        {complaint && !fields.some(({ name }) => complaint.fields.includes(name)) && (
          <Notice tone="failure">{complaint.text}</Notice>
        )}
        {preview && <Columns preview={preview} />}
        <Fold form={form} title="How the file is read" fields={fields} />
      </Card>
      {files && (
        <DatasetList
          title="Its files"
          datasets={files.flatMap((file) => (library.byId.get(file) as Dataset | undefined) ?? [])}
        />
      )}
      {runs.length > 0 && <RunList title="Runs that read it" runs={runs} />}
    </>
  );
}

function Columns({ preview }: { preview: Preview }) {
  const rows = preview.columns.map(({ name, examples }) => [
    name,
    examples.map((cell) => cell ?? '(empty)').join(' · '),
  ]);
  return (
    <div class="columns">
      <Table titles={['Column', 'First values']} rows={rows} />
    </div>
  );
}
