import { DatasetList } from '../entries/dataset-list';
import { RunList } from '../entries/run-list';
import { Title } from '../kit/title';
import { Upload } from '../kit/upload';
import { openAsOne } from '../state/actions';
import { library } from '../state/library';

export function Home() {
  const { datasets, runs } = library;
  const grouped = new Set(datasets.flatMap(({ files }) => files ?? []));
  return (
    <>
      <Title isHidden>Data sets and runs</Title>
      <Upload look="zone" label="Upload data or predictions" multiple onUploaded={openAsOne}>
        <strong>Drop data or predictions here, or choose files</strong>
        Parquet, CSV, JSON Lines, Arrow or Excel. Several files become one data set.
      </Upload>
      <RunList title="Runs" runs={runs} />
      <DatasetList title="Data sets" datasets={datasets.filter(({ id }) => !grouped.has(id))} />
    </>
  );
}
