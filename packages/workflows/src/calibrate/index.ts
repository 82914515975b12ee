export { calibrationOutline } from '@chronosplit/report/internal';
export {
  type ApplyFilesOptions,
  type ApplyResult,
  applyCalibratorsToFiles,
  applyFilesOptions,
} from './apply-files';
export {
  type CalibrateFilesOptions,
  type CalibrateResult,
  calibrateFiles,
  calibrateFilesOptions,
} from './calibrate-files';
