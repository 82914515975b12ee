import { open, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import {
  type AnyEvaluationSummary,
  BUILT_IN_POLICIES,
  judgeDifference,
  parseOptions,
  readOptions,
} from '@chronosplit/workflows/internal';
import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { makeGroup, renameGroup } from '../groups';
import { ASSIGNMENTS_STREAM, KINDS, PREDICTIONS_FILE } from '../jobs/kinds';
import type { LookUp } from '../jobs/lookups';
import { checkRequest, MAX_FILES, requestSchema } from '../jobs/requests';
import type { Runs } from '../jobs/runs';
import { HttpError, notFound } from '../problem';
import { dataset, id, name, pageOf, run } from '../resources';
import type { Settings } from '../settings';
import { RANKED_KINDS, standingsOf } from '../standings';
import { isActive, type Store } from '../store';
import { fileName, receiveDataset } from '../upload';
import { AS_REPORT, asDownload, sendFile } from './files';
import { type Route, route } from './route';

export interface Services {
  settings: Settings;
  store: Store;
  runs: Runs;
  lookUp: LookUp;
}

const BYTES = 'application/octet-stream';
const JSON_TYPE = 'application/json';
const ARROW_STREAM = 'application/vnd.apache.arrow.stream';

const paging = z.strictObject({
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  cursor: z.coerce.number().int().optional().describe('The `next` of the page before.'),
});
const waiting = z.strictObject({
  wait: z.coerce.number().min(0).max(60).default(0).describe('Seconds to wait for the run to end.'),
});
const policies = z.array(z.looseObject({ version: z.string() }));
const naming = z.strictObject({ name });
const grouping = naming.extend({ files: z.array(id).min(2).max(MAX_FILES).describe('Data sets, in order.') });

export function datasetRoutes(services: Services): Route[] {
  const { settings, store } = services;
  return [
    route({
      method: 'POST',
      url: '/datasets',
      about: 'Upload a file; the same bytes under the same name are the same data set',
      query: z.strictObject({ name: fileName }),
      body: 'bytes',
      answers: { 200: dataset, 201: dataset },
      async handle({ query, request, reply }) {
        if (
          request.headers['content-type']?.startsWith('multipart/') ||
          request.headers['content-encoding']
        ) {
          const detail = "Send the file's own bytes as the body, as `curl -X POST -T FILE` does.";
          throw new HttpError(415, 'bad_request', detail);
        }
        const { dataset, isNew } = await receiveDataset(store, settings, query.name, request.raw);
        // Relative, as every link is, so that it keeps a proxy's prefix.
        reply.code(isNew ? 201 : 200).header('location', `datasets/${dataset.id}`);
        return dataset;
      },
    }),
    route({
      method: 'POST',
      url: '/datasets/groups',
      about: 'Make one data set of several files',
      body: grouping,
      answers: { 200: dataset, 201: dataset },
      async handle({ request, reply }) {
        const { name, files } = parseOptions(grouping, request.body);
        const { dataset, isNew } = await makeGroup(store, name, files);
        reply.code(isNew ? 201 : 200).header('location', `../datasets/${dataset.id}`);
        return dataset;
      },
    }),
    route({
      method: 'PATCH',
      url: '/datasets/:id',
      about: 'Rename a group of files',
      body: naming,
      answers: { 200: dataset },
      handle: ({ params, request }) => renameGroup(store, params.id, parseOptions(naming, request.body).name),
    }),
    route({
      method: 'GET',
      url: '/datasets',
      about: 'List data sets, newest first',
      query: paging,
      answers: { 200: pageOf(dataset) },
      handle: ({ query }) => store.catalogue.page('datasets', query),
    }),
    route({
      method: 'GET',
      url: '/datasets/:id',
      about: 'Fetch a data set',
      answers: { 200: dataset },
      handle: ({ params }) => store.require('datasets', params.id),
    }),
    route({
      method: 'GET',
      url: '/datasets/:id/content',
      about: 'Download a data set',
      answers: { 200: BYTES },
      async handle({ params, reply }) {
        const found = await store.require('datasets', params.id);
        return sendFile(reply, store.blobPath(found), asDownload(found.name));
      },
    }),
    preview(services, 'datasets'),
    deletion(store, 'datasets'),
  ];
}

export function runRoutes(services: Services): Route[] {
  const { store, runs, lookUp } = services;
  async function finished(id: string) {
    const found = await store.require('runs', id);
    if (found.status === 'done') return found;
    throw new HttpError(409, 'not_done', `This run has no result: its status is ${found.status}.`);
  }
  const submissions = Object.entries(KINDS).map(([name, kind]) => {
    const body = requestSchema(kind);
    return route({
      method: 'POST',
      url: `/runs/${name}`,
      about: kind.about,
      query: waiting,
      body,
      answers: { 200: run, 202: run },
      async handle({ query, request, reply }) {
        const { id } = await runs.submit(name, checkRequest(kind, body, request.body));
        const found = await runs.get(id, query.wait);
        reply.code(isActive(found) ? 202 : 200).header('location', `../runs/${id}`);
        return found;
      },
    });
  });
  return [
    ...submissions,
    route({
      method: 'GET',
      url: '/runs',
      about: 'List runs, newest first',
      query: paging.extend({
        kind: z.enum(Object.keys(KINDS)).optional(),
        status: run.shape.status.optional(),
      }),
      answers: { 200: pageOf(run) },
      async handle({ query: { kind, status, ...page } }) {
        const { items, next } = await store.catalogue.page('runs', { ...page, where: { kind, status } });
        return { items: items.map((item) => runs.withProgress(item)), next };
      },
    }),
    route({
      method: 'GET',
      url: '/runs/:id',
      about: 'Fetch a run, with its progress',
      query: waiting,
      answers: { 200: run },
      handle: ({ params, query }) => runs.get(params.id, query.wait),
    }),
    route({
      method: 'PATCH',
      url: '/runs/:id',
      about: 'Rename a run',
      body: naming,
      answers: { 200: run },
      handle: ({ params, request }) => runs.rename(params.id, parseOptions(naming, request.body).name),
    }),
    route({
      method: 'POST',
      url: '/runs/:id/cancel',
      about: 'Cancel a run, unless it has ended',
      answers: { 200: run },
      handle: ({ params }) => runs.cancel(params.id),
    }),
    route({
      method: 'GET',
      url: '/runs/:id/result',
      about: 'Fetch what the command prints with --json',
      answers: { 200: JSON_TYPE },
      handle: async ({ params, reply }) =>
        sendFile(reply, store.runPath(await finished(params.id), 'result.json'), {
          'content-type': JSON_TYPE,
        }),
    }),
    route({
      method: 'GET',
      url: '/runs/:id/files/*',
      about: "Download one of a run's files, or open a report",
      answers: { 200: BYTES },
      async handle({ params: { id, '*': name }, reply }) {
        const found = await finished(id);
        if (!found.files?.some((file) => file.name === name)) throw notFound('file');
        const headers = basename(name) === 'report.html' ? AS_REPORT : asDownload(basename(name));
        return sendFile(reply, store.runPath(found, 'out', name), headers);
      },
    }),
    route({
      method: 'GET',
      url: '/runs/:id/assignments',
      about: "Stream a split's assignments as Arrow",
      answers: { 200: ARROW_STREAM },
      async handle({ params, reply }) {
        const { id, kind } = await finished(params.id);
        if (kind !== 'split') throw notFound('file: only a split has assignments');
        // Once open, the file outlives its folder.
        const read = (kept: string) => open(join(kept, 'out', ASSIGNMENTS_STREAM));
        const file = await lookUp('assignments', { snapshot: id }, whileConnected(reply), read);
        return reply.headers(asDownload(ASSIGNMENTS_STREAM, ARROW_STREAM)).send(file.createReadStream());
      },
    }),
    route({
      method: 'GET',
      url: '/runs/:id/standings',
      about: 'Rank the models of a snapshot, or of a benchmark comparison',
      answers: { 200: JSON_TYPE },
      async handle({ params }) {
        const found = await finished(params.id);
        if (!RANKED_KINDS.includes(found.kind))
          throw notFound('ranking: only a snapshot or a benchmark comparison has one');
        return standingsOf(store, found);
      },
    }),
    route({
      method: 'GET',
      url: '/runs/:id/difference',
      about: 'Fetch the verdict on two models, with their paired differences',
      answers: { 200: JSON_TYPE },
      async handle({ params }) {
        const found = await finished(params.id);
        const isPaired = found.kind === 'compare' || found.options.against;
        const verdict = isPaired && judgeDifference(await store.readResult<AnyEvaluationSummary>(found));
        if (!verdict) throw notFound('difference: this run did not score two models');
        return verdict;
      },
    }),
    preview(services, 'runs'),
    deletion(store, 'runs'),
    route({
      method: 'GET',
      url: '/policies',
      about: 'List the policy versions that splits have recorded, and those built in',
      answers: { 200: z.object({ items: policies, builtIn: policies }) },
      handle: async () => ({
        items: await store.catalogue.policies(),
        builtIn: [...BUILT_IN_POLICIES].map(([version, settings]) => ({ version, ...settings })),
      }),
    }),
  ];
}

function preview({ store, lookUp }: Services, collection: 'datasets' | 'runs'): Route {
  return route({
    method: 'GET',
    url: `/${collection}/:id/columns`,
    about: `See the columns, first cells and number of rows of ${collection === 'runs' ? "a run's predictions" : 'a data set'}`,
    query: readOptions.omit({ naValues: true }).extend({ header: z.stringbool().optional() }),
    answers: { 200: JSON_TYPE },
    async handle({ params, query, reply }) {
      const found = await store.require(collection, params.id);
      if ('kind' in found && !found.files?.some(({ name }) => name === PREDICTIONS_FILE))
        throw notFound('table: this run wrote no predictions');
      const read = (kept: string) => readFile(join(kept, 'result.json'));
      const json = await lookUp('columns', { ...query, inputs: [found.id] }, whileConnected(reply), read);
      return reply.type(JSON_TYPE).send(json);
    },
  });
}

function deletion(store: Store, collection: 'datasets' | 'runs'): Route {
  return route({
    method: 'DELETE',
    url: `/${collection}/:id`,
    about: 'Delete it, unless a run needs it',
    answers: { 204: null },
    async handle({ params, reply }) {
      await store.delete(collection, params.id);
      return reply.code(204).send();
    },
  });
}

function whileConnected(reply: FastifyReply): AbortSignal {
  const connection = new AbortController();
  reply.raw.once('close', () => connection.abort());
  return connection.signal;
}
