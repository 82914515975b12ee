import type { Run } from '../../resources';
import { nounOf } from '../entries/entry-link';
import { wordingOf } from '../form/fields';
import { formatFigure, formatSetting } from '../format';
import { Card } from '../kit/card';
import { Notice } from '../kit/notice';
import { Table } from '../kit/table';
import { Title } from '../kit/title';
import { idsIn, nameOf } from '../state/library';

/** The figures of any runs, and the settings in which they differ. */
export function SideBySide({ runs }: { runs: Run[] }) {
  const namesIn = (part: 'figures' | 'options') => [
    ...new Set(runs.flatMap((run) => Object.keys(run[part] ?? {}))),
  ];
  const setting = ({ options, needs }: Run, name: string) =>
    formatSetting(needs.includes(idsIn(options[name])[0]) ? idsIn(options[name]).map(nameOf) : options[name]);
  const figures = namesIn('figures').map((name) => [
    name,
    ...runs.map((run) => formatFigure(run.figures?.[name])),
  ]);
  const settings = namesIn('options')
    .filter((name) => new Set(runs.map(({ options }) => JSON.stringify(options[name]))).size > 1)
    .map((name) => [wordingOf(name, runs[0].kind).label, ...runs.map((run) => setting(run, name))]);
  const titles = ['', ...runs.map((run) => `${nounOf(run)} · ${run.name}`)];
  return (
    <>
      <Title>Side by side</Title>
      <Notice tone="caution">
        Nothing here is tested, and these runs may be of different rows. To learn whether one model beats
        another, tick exactly two runs of scores.
      </Notice>
      <Card title="Figures">
        <Table titles={titles} rows={figures} />
      </Card>
      {settings.length > 0 && (
        <Card title="Settings that differ">
          <Table titles={titles} rows={settings} />
        </Card>
      )}
    </>
  );
}
