import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { problem } from '../resources';

/** One operation: it is served, checked and described from this alone. */
export interface Route<Query extends z.ZodObject = z.ZodObject> {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  url: string;
  about: string;
  /** Needs no token. */
  isPublic?: boolean;
  query?: Query;
  body?: z.ZodType | 'bytes';
  /** For each status of success: a JSON schema, a media type, or null for no body. */
  answers: Record<number, z.ZodType | string | null>;
  handle(call: {
    query: z.output<Query>;
    params: Record<string, string>;
    request: FastifyRequest;
    reply: FastifyReply;
  }): unknown;
}

export const route = <Query extends z.ZodObject>(definition: Route<Query>) => definition as Route;

export const PROBLEM_TYPE = 'application/problem+json';

export function openApi(routes: readonly Route[], version: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const { method, url, about, isPublic, query, body, answers } of routes) {
    const path = url.replace(':id', '{id}').replace('*', '{name}');
    const { properties = {}, required = [] } = query ? jsonSchema(query) : {};
    const responses = Object.entries(answers).map(([status, answer]) => [
      status,
      {
        description: status === '202' ? 'Queued or running' : 'Success',
        content: answer ? contentOf(answer) : undefined,
      },
    ]);
    paths[path] ??= {};
    paths[path][method.toLowerCase()] = {
      summary: about,
      security: isPublic ? [] : undefined,
      parameters: [
        ...[...path.matchAll(/{(\w+)}/g)].map(([, name]) => ({
          name,
          in: 'path',
          required: true,
          schema: { type: 'string' },
        })),
        ...Object.entries(properties).map(([name, schema]) => ({
          name,
          in: 'query',
          required: required.includes(name),
          schema,
        })),
      ],
      requestBody: body && {
        required: true,
        content: contentOf(body === 'bytes' ? 'application/octet-stream' : body),
      },
      responses: { ...Object.fromEntries(responses), default: { $ref: '#/components/responses/Problem' } },
    };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'chronosplit', version },
    // Without this, clients take the paths from the root, and miss a proxy's prefix.
    servers: [{ url: '.' }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer', description: 'If the server has one.' } },
      responses: {
        Problem: {
          description: 'An RFC 9457 problem',
          content: { [PROBLEM_TYPE]: { schema: jsonSchema(problem) } },
        },
      },
    },
  };
}

function contentOf(type: z.ZodType | string): object {
  return typeof type === 'string' ? { [type]: {} } : { 'application/json': { schema: jsonSchema(type) } };
}

function jsonSchema(schema: z.ZodType) {
  // `since` and `until` also take a Date, which JSON cannot carry.
  return z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
}
