export { Engine } from './engine/engine';
export type { ReadOptions } from './formats/source';
export { findInputFiles, type InputFile } from './input-files';
export { FileTable } from './read/file-table';
