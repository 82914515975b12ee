/** What a label is: a class, a number, or absent. */
export const TASKS = ['classification', 'regression', 'none'] as const;
export type Task = (typeof TASKS)[number];
