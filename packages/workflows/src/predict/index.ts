export {
  type PredictFilesOptions,
  type PredictResult,
  predictFiles,
  predictFilesOptions,
} from './predict-files';
