import type { AddressInfo } from 'node:net';
import { InputError, msg, option } from '@chronosplit/workflows/internal';
import { addRoutes, createApp } from './http/app';
import { createLookUp } from './jobs/lookups';
import { Runs } from './jobs/runs';
import { migrateRuns } from './migrate';
import { checkSettings } from './settings';
import { Store } from './store';

export interface Server {
  url: string;
  /** The data folder's real path. */
  data: string;
  /** Gives requests and jobs the grace period to finish. */
  close(): Promise<void>;
}

const CLOSING_POLL_MS = 50;

/** `version` is part of each run's id, so that a new release does not answer with an old one's results. */
export async function startServer(given: unknown, version: string): Promise<Server> {
  const settings = checkSettings(given);
  const store = await Store.open(settings.data);
  await migrateRuns(store);
  const app = createApp(settings);
  const runs = new Runs(store, settings, version, app.log);
  addRoutes(app, { settings, store, runs, lookUp: createLookUp(store, settings, app.log) }, version);
  await app.listen({ host: settings.host, port: settings.port }).catch((error: NodeJS.ErrnoException) => {
    store.catalogue.close();
    if (!error.syscall) throw error;
    const problem = `Port ${settings.port} of ${settings.host} cannot be used (${error.code}).`;
    throw new InputError(
      'address_unavailable',
      problem,
      msg`Choose another ${option('port')} or ${option('host')}.`,
    );
  });
  await runs.resume();

  const { address, family, port } = app.server.address() as AddressInfo;
  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`,
    data: store.folder,
    async close() {
      const deadline = setTimeout(() => app.server.closeAllConnections(), settings.shutdownGrace + 500);
      // A connection that was busy when closing began would be kept alive.
      const reaper = setInterval(() => app.server.closeIdleConnections(), CLOSING_POLL_MS);
      await Promise.all([app.close(), runs.close()]);
      clearTimeout(deadline);
      clearInterval(reaper);
      await store.exclusively(() => store.catalogue.close());
    },
  };
}
