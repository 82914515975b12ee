import { once } from 'node:events';
import { ReadStream } from 'node:fs';
import { basename, dirname } from 'node:path';
import send from '@fastify/send';
import type { FastifyReply } from 'fastify';
import { HttpError, notFound } from '../problem';

/** Streams a file, or the range of it that was asked for. */
export async function sendFile(reply: FastifyReply, path: string, headers: Record<string, string>) {
  const found = await send(reply.request.raw, encodeURIComponent(basename(path)), {
    root: dirname(path),
    contentType: false,
    cacheControl: false,
  });
  if (found.statusCode === 404) throw notFound('file');
  if (found.type === 'error') {
    if (found.statusCode === 416) reply.header('content-range', found.headers['Content-Range']);
    const detail = 'The file cannot be sent as asked. Check the Range and If- headers.';
    throw new HttpError(found.statusCode, 'bad_request', detail);
  }
  // The file may be deleted at any moment until it is open.
  if (found.stream instanceof ReadStream && found.stream.pending) {
    await once(found.stream, 'ready').catch((error) => {
      throw error.code === 'ENOENT' ? notFound('file') : error;
    });
  }
  return reply
    .code(found.statusCode)
    .headers({ ...found.headers, ...headers })
    .send(found.stream);
}

/** A browser saves these and never shows them, whatever they hold. */
export function asDownload(name: string, type = 'application/octet-stream'): Record<string, string> {
  const encoded = encodeURIComponent(name).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return { 'content-type': type, 'content-disposition': `attachment; filename*=UTF-8''${encoded}` };
}

/** Reports hold users' text. They get no script, no network, and an origin of their own. */
export const AS_REPORT = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy':
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'; sandbox",
};

export const AS_PAGE = {
  'content-security-policy':
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
};
