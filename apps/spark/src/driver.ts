import { InputError } from '@chronosplit/core';
import { Cluster, type Job } from './cluster';
import { evaluateOnCluster } from './evaluate';
import { splitOnCluster } from './split';

const cluster = new Cluster();
const job = await cluster.next<Job>();
try {
  cluster.tell({
    do: 'finish',
    ...(await (job.command === 'split' ? splitOnCluster : evaluateOnCluster)(cluster, job)),
  });
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  cluster.tell({ do: 'refuse', code: error.code, message: error.message });
}
