import { formatCount, formatShare, plural } from '@chronosplit/core/internal';
import type { ModelRecord } from '@chronosplit/snapshot/internal';
import { formatScore } from '../kit/format';
import { type Content, type Html, html } from '../kit/html';
import { largest } from '../kit/lists';
import { displayName, listNames } from '../kit/names';
import { code, columns, facts, note, page, panel, section, tiles, warningsBlock } from '../kit/page';
import { table } from '../kit/table';
import { againstSection } from './against';
import { calibratorSection, scoreSections, scoreTiles } from './scores';

/** A record before its `outputs` and `checksum` are set, since they cover this card's hash. */
export type CardRecord = Omit<ModelRecord, 'outputs' | 'checksum'>;

const MAX_CLASSES = 12;
const MAX_FEATURES = 40;
const MAX_FILES = 10;

/** One page with all that a reviewer needs to sign a model off. */
export function modelCard(record: CardRecord): string {
  const { name, task, rowCount, userCount, training, evaluation, calibrators } = record;
  const purpose = {
    classification: 'A classifier',
    regression: 'A regressor',
    none: 'A model without labels',
  };
  const partitions = training.partitions === 'train' ? 'training set' : 'training and validation sets';
  const subtitle = `${purpose[task]}, fitted on the ${partitions} of snapshot ${record.snapshot.id.slice(0, 12)}.`;
  return page(
    { title: `Model card: ${displayName(name)}`, subtitle },
    tiles([
      ...(evaluation ? scoreTiles(evaluation) : []),
      { label: 'training rows', value: formatCount(rowCount), detail: `of ${plural(userCount, 'user')}` },
    ]),
    warningsBlock(record.warnings),
    evaluation && scoreSections(evaluation),
    evaluation && againstSection(evaluation),
    calibrators && calibratorSection(calibrators),
    section('Data', columns(panel('Trained on', dataFacts(record)), classPanel(record))),
    section('Policy', policyFacts(record)),
    provenanceSection(record),
  );
}

function dataFacts(record: CardRecord): Html {
  const { timeWindow, snapshot, training, features } = record;
  const { train, validation, test, excluded } = snapshot.counts;
  const sizes = Object.entries({ train, validation, test, excluded });
  return facts([
    ['Rows', formatCount(record.rowCount)],
    ['Users', `${formatCount(record.userCount)} of the snapshot's ${formatCount(snapshot.users.total)}`],
    ['From', timeWindow.start],
    ['Until', timeWindow.end],
    ['Held out', listNames(training.heldOutUsers, 10) || 'nobody'],
    ['Snapshot rows', sizes.map(([name, count]) => `${formatCount(count)} ${name}`).join(', ')],
    [plural(features.length, 'feature'), listNames(features, MAX_FEATURES) || 'none'],
    ['Feature schema', code(record.featureSchemaVersion)],
    ['Label schema', code(record.labelSchemaVersion)],
  ]);
}

function classPanel({ classDistribution, rowCount, imbalance: { weights } }: CardRecord): Content {
  if (!classDistribution) return null;
  const classes = Object.entries(classDistribution);
  const shown = largest(
    classes.map(([, count]) => count),
    MAX_CLASSES,
  ).map((index) => classes[index]);
  const rows = shown.map(([label, count]) => [
    displayName(label),
    formatCount(count),
    formatShare(count / rowCount),
    ...(weights ? [formatScore(Object.hasOwn(weights, label) ? weights[label] : null)] : []),
  ]);
  return panel(
    'Classes in training',
    table('lrrr', ['Class', 'Rows', 'Share', ...(weights ? ['Weight'] : [])], rows),
    shown.length < classes.length &&
      note(`The largest of ${formatCount(classes.length)}; model.json has them all.`),
  );
}

function policyFacts({ policy, snapshot, imbalance, seed, task }: CardRecord): Html {
  const { ratios, holdout, exclusion, version } = policy;
  const hasClasses = task === 'classification';
  return facts([
    [
      'Version',
      version === snapshot.policyVersion ? version : `${version}, on a split by ${snapshot.policyVersion}`,
    ],
    ['Strategy', `${policy.strategy}, cut at a ${policy.boundary}, with a gap of ${policy.gap}`],
    ['Ratios', ratios && `${ratios.train} / ${ratios.validation} / ${ratios.test}`],
    ['Cuts given', policy.cuts?.join(' and ')],
    ['Holdout', typeof holdout === 'number' ? `${holdout}% of users` : 'a given list'],
    ['Shortest session', policy.minBlockDuration],
    ['Exclusions apply to', exclusion.scope === 'all' ? 'all partitions' : 'training only'],
    ['Seed', seed],
    ['Imbalance', imbalance.method],
    ['Reject threshold', hasClasses ? policy.rejectThreshold : null],
    ['Reject label', hasClasses ? policy.rejectLabel : null],
  ]);
}

function provenanceSection({ model, snapshot, evaluation, calibrators }: CardRecord): Html {
  const hash = (sha256: string | undefined, about?: string) =>
    sha256 && html`${code(sha256)}${about && html`<br><small>${about}</small>`}`;
  const files = model.files ? `, ${plural(model.files.length, 'file')}` : '';
  const predictions = evaluation?.predictions ?? [];
  return section(
    'Provenance',
    note(
      'All are SHA-256. Verifying the record checks this page and the model against model.json. That the model was fitted on these rows alone, and made the predictions that were scored, is the word of whoever recorded it.',
    ),
    facts([
      ['Model', hash(model.sha256, `${displayName(model.name)}${files}, ${plural(model.bytes, 'byte')}`)],
      ['Snapshot id', hash(snapshot.id)],
      ['Snapshot checksum', hash(snapshot.checksum)],
      ['Evaluation', hash(evaluation?.sha256, 'metrics.json')],
      ...predictions
        .slice(0, MAX_FILES)
        .map(({ name, sha256 }) => ['Predictions', hash(sha256, displayName(name))] as const),
      ['Lineage of the scores', evaluation?.lineage],
      ['Calibrators', hash(calibrators?.sha256, 'calibrators.json')],
    ]),
    predictions.length > MAX_FILES &&
      note(`model.json lists all ${formatCount(predictions.length)} files of predictions.`),
  );
}
