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

const BELOW_API = ['base', 'privacy', 'learning', 'formats', 'data', 'model', 'methods', 'statistics'];
const MAY_USE = {
  base: [],
  privacy: ['base'],
  learning: ['base'],
  formats: ['base'],
  data: ['base', 'privacy', 'learning', 'formats'],
  model: ['base', 'learning', 'formats', 'data'],
  methods: ['base', 'privacy', 'learning', 'formats', 'data', 'model'],
  statistics: ['base', 'privacy', 'formats', 'data'],
  api: BELOW_API,
  report: [...BELOW_API, 'api'],
  audit: [...BELOW_API, 'api'],
  lessons: [...BELOW_API, 'api'],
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
  const forbidden = ['data/private_records.h', 'privacy/votes.h'];
  for (const header of forbidden)
    assert.ok(reachedFrom('methods/teachers/teachers.cpp').includes(header), header);
  for (const name of [
    'methods/teachers/student.cpp',
    'methods/teachers/queries.cpp',
    'methods/gradient/features.cpp',
    'methods/recipe.cpp',
    'data/public_records.cpp',
  ]) {
    assert.ok(direct.has(name), name);
    for (const header of forbidden)
      assert.ok(!reachedFrom(name).includes(header), `${name} reaches ${header}`);
  }
});

const textOf = (name) => readFileSync(join(core, name), 'utf8');

test('outside the audits and lessons, a curator is made in one place, and noise is drawn only by it', () => {
  const where = (pattern) =>
    sources.filter((name) => !/^(audit|lessons)\//.test(name) && pattern.test(textOf(name))).sort();
  assert.deepEqual(where(/make_unique<Curator>|Curator \w+[({]|without_ledger\(\)[^ ]/), ['api/prepared.h']);
  assert.deepEqual(where(/Purpose::kNoise/), ['privacy/curator.cpp']);
});

test('the core names no flag, and each message id has one pattern, whose options exist', () => {
  const options = new Set([...textOf('api/options.h').matchAll(/\.name = "(\w+)"/g)].map(([, name]) => name));
  const patterns = new Map();
  for (const name of sources) {
    const text = textOf(name).replace(/"\s*\n\s*"/g, '');
    assert.doesNotMatch(text, /"[^"\n]* --[a-z]|"--[a-z-]+[" ]/, name);
    const messages =
      /(?:\b(?:refuse|say|require_range)\(\s*\{?|Message \w+\{)"(\w+)",\s*"((?:[^"\\]|\\.)*)"/g;
    for (const [, id, pattern] of text.matchAll(messages)) {
      assert.equal(pattern, patterns.get(id) ?? pattern, id);
      patterns.set(id, pattern);
      for (const [, option] of pattern.matchAll(/\{@(\w+)/g))
        assert.ok(options.has(option) || pattern.includes(`no {@${option}} yet`), `${id}: ${option}`);
    }
  }
  assert.ok(patterns.size > 150, `${patterns.size} messages`);
  const [, translated] = readFileSync(join(checkout, 'web/text/zh.ts'), 'utf8').match(
    /patterns: \{([^]*?)\n {4}\}/,
  );
  for (const [, id] of translated.matchAll(/^ +(\w+):/gm)) assert.ok(patterns.has(id), id);
});
