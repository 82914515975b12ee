export { type FoldsFile, foldsFiles } from './folds-files';
export { checkFoldsOptions, type FoldsFilesOptions, foldsFilesOptions } from './options';
