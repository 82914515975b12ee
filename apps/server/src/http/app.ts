import { fileURLToPath } from 'node:url';
import { parseOptions } from '@chronosplit/workflows/internal';
import Fastify, { type FastifyInstance, type FastifyReply, LogController } from 'fastify';
import * as z from 'zod';
import { notFound, problemOf, traceOf } from '../problem';
import { state } from '../resources';
import type { Settings } from '../settings';
import { datasetRoutes, runRoutes, type Services } from './api';
import { AS_PAGE, sendFile } from './files';
import { checkSource, checkToken, ENDED_SESSION, sessionCookie } from './guard';
import { createMetrics } from './metrics';
import { answerNavigation, isNavigation } from './navigation';
import { openApi, PROBLEM_TYPE, type Route, route } from './route';

const HEADERS = {
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'; sandbox",
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'cache-control': 'private, no-cache',
};
/** The build puts these in `web`, beside every bundle. */
const PAGE_FILES = {
  '/': ['index.html', 'text/html'],
  '/page.js': ['page.js', 'text/javascript'],
  '/page.css': ['page.css', 'text/css'],
  '/icon.svg': ['icon.svg', 'image/svg+xml'],
};
/** These would flood the log. */
const POLLED = ['/healthz', '/state'];
const IDLE_SOCKET_MS = 10 * 60_000;

export function createApp({ logLevel }: Settings): FastifyInstance {
  return Fastify({
    logger: { level: logLevel, stream: process.stderr },
    // Its lines have the whole URL, and with it file names.
    logController: new LogController({ disableRequestLogging: true }),
    // What arrives while closing is still answered; a run stays queued for the next start.
    return503OnClosing: false,
    connectionTimeout: IDLE_SOCKET_MS,
    frameworkErrors: (error, _request, reply) => sendProblem(error, reply),
  });
}

export function addRoutes(app: FastifyInstance, services: Services, version: string): void {
  const { settings, store } = services;
  const { registry, requests } = createMetrics(services.runs);
  const routes: Route[] = [
    ...datasetRoutes(services),
    ...runRoutes(services),
    route({
      method: 'POST',
      url: '/session',
      about: 'Trade the token for a cookie, as the web page does',
      answers: { 204: null },
      handle({ request, reply }) {
        if (settings.token) reply.header('set-cookie', sessionCookie(request, settings.token));
        return reply.code(204).send();
      },
    }),
    route({
      method: 'DELETE',
      url: '/session',
      about: 'Have the browser forget the cookie',
      answers: { 204: null },
      handle: ({ reply }) => reply.header('set-cookie', ENDED_SESSION).code(204).send(),
    }),
    route({
      method: 'GET',
      url: '/state',
      about: 'See whether any data set or run has changed',
      answers: { 200: state },
      handle: () => ({ revision: store.revision, hasToken: Boolean(settings.token) }),
    }),
    route({
      method: 'GET',
      url: '/healthz',
      about: 'See that the server answers',
      isPublic: true,
      answers: { 200: z.object({ status: z.literal('ok') }) },
      handle: () => ({ status: 'ok' }),
    }),
    route({
      method: 'GET',
      url: '/metrics',
      about: 'Fetch Prometheus metrics',
      answers: { 200: 'text/plain' },
      handle: async ({ reply }) => reply.type(registry.contentType).send(await registry.metrics()),
    }),
    route({
      method: 'GET',
      url: '/openapi.json',
      about: 'Fetch this description',
      isPublic: true,
      answers: { 200: 'application/json' },
      handle: () => openApi(routes, version),
    }),
  ];
  const open = [
    ...Object.keys(PAGE_FILES),
    ...routes.filter(({ isPublic }) => isPublic).map(({ url }) => url),
  ];

  app.addHook('onRequest', async (request, reply) => {
    reply.headers(HEADERS);
    checkSource(request, settings);
    if (!open.includes(request.routeOptions.url ?? '')) checkToken(request, settings);
  });
  app.addHook('onResponse', async ({ method, routeOptions, log }, { statusCode, elapsedTime }) => {
    const labels = { method, route: routeOptions.url ?? 'none', status: statusCode };
    requests.observe(labels, elapsedTime / 1000);
    if (!POLLED.includes(labels.route)) log.info({ ...labels, ms: Math.round(elapsedTime) }, 'request');
  });
  app.setErrorHandler((error, _request, reply) => sendProblem(error, reply));
  app.setNotFoundHandler((_request, reply) => sendProblem(notFound('address; see /openapi.json'), reply));
  app.removeContentTypeParser('text/plain');

  for (const { method, url, query = z.object({}), body, handle } of routes) {
    app.register(async (scope) => {
      if (body === 'bytes') {
        // Whatever its type, the body is left for the handler to stream.
        scope.removeAllContentTypeParsers();
        scope.addContentTypeParser('*', (_request, _payload, done) => done(null));
      }
      scope.route<{ Params: Record<string, string> }>({
        method,
        url,
        handler: async (request, reply) =>
          handle({
            query: parseOptions(query, { ...(request.query as object) }),
            params: request.params,
            request,
            reply,
          }),
      });
    });
  }
  for (const [url, [name, type]] of Object.entries(PAGE_FILES)) {
    const path = fileURLToPath(new URL(`./web/${name}`, import.meta.url));
    app.get(url, (_request, reply) =>
      sendFile(reply, path, { ...AS_PAGE, 'content-type': `${type}; charset=utf-8` }),
    );
  }
}

function sendProblem(error: unknown, reply: FastifyReply): void {
  const { raw } = reply.request;
  // A client that hung up is no fault of ours.
  const problem = problemOf(raw.socket.destroyed ? { statusCode: 400, message: 'The client left.' } : error);
  if (problem.status >= 500) reply.log.error({ code: problem.code, trace: traceOf(error) }, 'request failed');
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  if (problem.status === 429) reply.header('retry-after', '5');
  // Many clients read no answer until they have sent the whole body.
  raw.resume();
  if (isNavigation(reply.request)) answerNavigation(problem, reply);
  else reply.code(problem.status).type(PROBLEM_TYPE).send(JSON.stringify(problem));
}
