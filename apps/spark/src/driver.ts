import { InputError } from '@chronosplit/core/internal';
import { Cluster, type Job } from './cluster';
import { evaluateOnCluster } from './evaluate';
import { type FilesJob, folderCells, refuseRetyped } from './input-files';
import { splitOnCluster } from './split';

const cluster = new Cluster();
const job = await cluster.next<Job | FilesJob>();

async function perform(): Promise<object> {
  if (job.command === 'read') return { result: await folderCells(cluster, job) };
  if (job.command !== 'check-types')
    return (job.command === 'split' ? splitOnCluster : evaluateOnCluster)(cluster, job);
  refuseRetyped(job);
  return {};
}

try {
  cluster.tell({ do: 'finish', ...(await perform()) });
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  cluster.tell({ do: 'refuse', code: error.code, message: error.message, options: error.options });
}
