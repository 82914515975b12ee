// The one check of scored rows against what their models trained on.
import {
  conflictingOptions,
  InputError,
  msg,
  option,
  plural,
  quote,
  type Spelling,
  spell,
  type Warning,
} from '@chronosplit/core/internal';
import { type LineageRows, type LineageScope, TRAINED } from './exposure';
import { hasEvidence, type Lineage, ModelCheck, type ModelEvidence, type ModelLineage } from './model-check';
import { endOfTraining } from './record-evidence';

/** The fields that a result gains. */
export interface LineageResult {
  /** `checked` only if every row was, for every model. */
  lineage: Lineage;
  /** Present if there was a record or a stamp. */
  lineageOf?: { model: ModelLineage; against?: ModelLineage };
  /** With `dropTrained`. A row that is both counts as trained. */
  droppedRows?: { total: number; trained: number; notUnseen: number };
}

export interface CheckedLineage {
  result: LineageResult;
  warnings: Warning[];
  /** 1 for each row to leave out. Absent if there is none. */
  isDropped?: Uint8Array;
  /** The earliest start that is after the training of every recorded model. */
  endOfTraining: number;
}

export interface LineageJob {
  /** The model, and any second one. */
  models: readonly ModelEvidence[];
  /** Leaves out the rows that would be an error. */
  dropTrained?: boolean;
  /** Of the whole table. */
  rowCount: number;
  /** Called only if there is something to check against. `scan` gives every row once, in batches of any order. */
  open(): Promise<{
    scope: LineageScope;
    scan(visit: (rows: LineageRows, firstRow: number) => void): Promise<void> | void;
  }>;
}

/** Throws if a scored row trained a model, or is called unseen though its user did. */
export async function checkLineage({
  models,
  dropTrained,
  rowCount,
  open,
}: LineageJob): Promise<CheckedLineage> {
  const end = Math.max(...models.map(({ record }) => (record ? endOfTraining(record.training) : -Infinity)));
  if (!models.some(hasEvidence)) {
    if (!dropTrained) return { result: { lineage: 'unchecked' }, warnings: [], endOfTraining: end };
    throw conflictingOptions(
      msg`${option('dropTrained')} needs to know what the model trained on, and there is no record or stamp.`,
      msg`Give ${option('record')}, or leave it out.`,
    );
  }
  const { scope, scan } = await open();
  const all = models.map(
    (model, index) => new ModelCheck(model, index ? 'The second model' : 'The model', scope),
  );
  const checks = all.filter((check) => check.hasEvidence);
  const isDropped = dropTrained ? new Uint8Array(rowCount) : undefined;
  const exposures = new Uint8Array(checks.length);
  let [kept, trained, notUnseen] = [0, 0, 0];
  await scan((rows, firstRow) => {
    for (let index = 0; index < rows.isScored.length; index++) {
      if (!rows.isScored[index]) continue;
      const row = firstRow + index;
      let leaks = 0;
      for (let k = 0; k < checks.length; k++) {
        exposures[k] = checks[k].exposureOf(rows, index, row);
        leaks |= checks[k].leaksIn(exposures[k], rows, index, row);
      }
      if (leaks === 0) {
        kept++;
        for (let k = 0; k < checks.length; k++) checks[k].review(exposures[k], rows, index, row);
        continue;
      }
      if (leaks & TRAINED) trained++;
      else notUnseen++;
      if (isDropped) isDropped[row] = 1;
    }
  });

  const total = trained + notUnseen;
  const problem = checks.flatMap((check) => check.problems()).join(' ');
  if (total && (!dropTrained || kept === 0)) throw leakError(problem, trained > 0, kept > 0, scope);
  const [model, against] = all.map((check) => check.summary());
  const dropped: Warning = {
    code: 'trained_rows_dropped',
    message: `Left out ${plural(total, 'row')}${against ? ' for both models' : ''}. ${problem}`,
    details: { count: total },
  };
  return {
    result: {
      lineage: model.lineage === 'checked' && against?.lineage !== 'unchecked' ? 'checked' : 'unchecked',
      lineageOf: { model, ...(against && { against }) },
      ...(dropTrained && { droppedRows: { total, trained, notUnseen } }),
    },
    warnings: [...(total ? [dropped] : []), ...checks.flatMap((check) => check.warnings())],
    isDropped: total ? isDropped : undefined,
    endOfTraining: end,
  };
}

function leakError(
  problem: string,
  hasTrainedRows: boolean,
  hasOtherRows: boolean,
  scope: LineageScope,
): InputError {
  const clear = scope.snapshot
    ? msg`a snapshot that extends the model's own with ${option('extend')}`
    : "only rows that are later than the model's training";
  const fix = hasOtherRows
    ? msg`Score ${clear}, or leave these rows out with ${option('dropTrained', true)}.`
    : "No other row is left: score rows that are later than the model's training, such as its snapshot's test set.";
  return hasTrainedRows
    ? new InputError('trained_rows', problem, fix)
    : new InputError('user_not_unseen', problem, fix);
}

/** A result's lineage in words, for summaries and reports. */
export function describeLineage({ lineage, lineageOf }: LineageResult, spelling?: Spelling): string {
  const evidenceOf = ({ record, stamps }: ModelLineage) =>
    [record && `the record of ${quote(record.name)}`, stamps && 'the stamp of predict']
      .filter(Boolean)
      .join(' and ');
  const describe = (model: ModelLineage | undefined, optionName: string) => {
    const sources = model && evidenceOf(model);
    if (!sources) return `nothing tells what it trained on; give ${spell(option(optionName), spelling)}`;
    return model.lineage === 'checked'
      ? `no scored row leaks, by ${sources}`
      : `${sources} cannot settle every row`;
  };
  const second = lineageOf?.against && ` Second model: ${describe(lineageOf.against, 'againstRecord')}.`;
  return `${lineage}. Model: ${describe(lineageOf?.model, 'record')}.${second ?? ''}`;
}
