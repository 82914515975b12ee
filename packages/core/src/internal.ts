export * from './class-probabilities';
export * from './classes';
export * from './column-names';
export * from './column-parts';
export {
  type CodedRequest,
  type ColumnRequest,
  type ColumnRequests,
  type Columns,
  choicesFromText,
  featureColumn,
  labelColumn,
  optionalColumn,
  type TextRequest,
  type TimeRequest,
} from './columns';
export {
  DROP_INVALID_FIX,
  formatCount,
  formatShare,
  InputError,
  type InputErrorData,
  type Place,
  plural,
  quote,
  quoteList,
  type Warning,
} from './errors';
export * from './gather';
export * from './group';
export * from './hash';
export * from './in-blocks';
export * from './int64-interner';
export {
  command,
  joinMessages,
  type Message,
  type MessageFields,
  type MessagePart,
  messageFields,
  messageOf,
  msg,
  type OptionRef,
  option,
  type Spelling,
  spell,
} from './message';
export * from './options';
export * from './quantity';
export * from './random';
export * from './reading-version';
export * from './row-limit';
export * from './sample-rows';
export * from './shareable';
export { likeliest, likeliestColumn } from './suggestions';
export { vectorText } from './table/arrow-cells';
export {
  type Batch,
  ColumnCollector,
  type ColumnPlan,
  encodeCells,
  holdsBytes,
  listRequests,
  type View,
} from './table/batches';
export * from './table/int64';
export * from './table/memory-table';
export { type ResultColumn, type ResultTable, toRows } from './table/result-table';
export * from './task';
export {
  cellText,
  compareCodePoints,
  isMissingValue,
  NOT_A_FLAG,
  normalizeText,
  orderClasses,
  parseDecimal,
  parseNumber,
  withoutTrailingZeros,
} from './text';
export {
  buildDictionary,
  distinctCells,
  encodeText,
  hasMissing,
  indexAll,
  MISSING,
  recode,
  type TextColumn,
  textAt,
} from './text-column';
export { settleDateOrder } from './time/date-order';
export * from './time/duration';
export { mixedEpochUnits } from './time/epoch';
export * from './time/joined-times';
export * from './time/time-reader';
export { withValue } from './time/unreadable';
export * from './validation-problems';
export * from './windows/mapping';
export { columnPartsOption, windowOptions } from './windows/options';
export * from './windows/outcomes';
export type { Sessions } from './windows/sessions';
export {
  endOf,
  endsOf,
  invalidSpan,
  type Screening,
  type Spans,
  toWindows,
  type WindowColumns,
  type Windows,
  windowRequests,
} from './windows/windows';
