export * from './digest';
export * from './manifest';
export * from './policy';
