export { type DiffFoldersOptions, diffFolders, diffFoldersOptions } from './diff-folders';
export type { Difference } from './files';
export { type Verification, type VerifyOptions, verifyOptions, verifySnapshot } from './verify';
export { checkVerifyOptions, type VerifyFilesOptions, verifyFiles, verifyFilesOptions } from './verify-files';
