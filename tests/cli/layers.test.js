// The layer rules, checked on what each source file includes, directly or through other headers.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkout } from './support/desk.js';

const core = join(checkout, 'core');
const sources = readdirSync(core, { recursive: true }).filter((name) => /\.(h|cpp)$/.test(name));
const direct = new Map(
  sources.map((name) => {
    const lines = readFileSync(join(core, name), 'utf8').matchAll(/^#\s*include\s*["<](.*?)[">]/gm);
    return [name, [...lines].map(([, header]) => header)];
  }),
);

function reachedFrom(name) {
  const reached = new Set(direct.get(name));
  for (const header of reached) direct.get(header)?.forEach((next) => reached.add(next));
  return [...reached];
}
const layerOf = (name) => name.split('/')[0];

const MAY_USE = {
  base: [],
  privacy: ['base'],
  learning: ['base'],
  formats: ['base', 'privacy'],
  pipeline: ['base', 'privacy', 'learning', 'formats'],
  report: ['base', 'privacy', 'learning', 'formats', 'pipeline'],
  audit: ['base', 'privacy', 'learning', 'formats', 'pipeline'],
  lessons: ['base', 'privacy', 'learning', 'formats', 'pipeline'],
};

test('each layer uses only the layers below it', () => {
  assert.deepEqual(new Set(sources.map(layerOf)), new Set(Object.keys(MAY_USE)));
  for (const name of sources) {
    const allowed = [layerOf(name), ...MAY_USE[layerOf(name)]];
    for (const header of reachedFrom(name).filter((included) => direct.has(included)))
      assert.ok(allowed.includes(layerOf(header)), `${name} reaches ${header}`);
  }
});

test('the core has no files, terminal, threads or JavaScript', () => {
  const forbidden = /^(native\/|wasm\/|emscripten|(fstream|filesystem|iostream|cstdio|thread)$)/;
  for (const [name, headers] of direct)
    for (const header of headers) assert.doesNotMatch(header, forbidden, name);
});

test("the student's code cannot name private records or votes", () => {
  const forbidden = ['pipeline/private_records.h', 'privacy/votes.h'];
  for (const header of forbidden) assert.ok(reachedFrom('pipeline/teachers.cpp').includes(header), header);
  for (const name of ['pipeline/student.cpp', 'pipeline/pool.cpp', 'pipeline/public_records.cpp']) {
    assert.ok(direct.has(name), name);
    for (const header of forbidden)
      assert.ok(!reachedFrom(name).includes(header), `${name} reaches ${header}`);
  }
});
