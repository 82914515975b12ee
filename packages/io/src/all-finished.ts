/** `Promise.all` that waits for every task even if one fails, so that clean-up never races a writer. */
export async function allFinished<const Tasks extends readonly unknown[]>(tasks: Tasks) {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}
