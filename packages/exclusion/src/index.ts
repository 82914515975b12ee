export * from './blocks';
export * from './screen';
