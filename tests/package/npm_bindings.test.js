// What the bindings do with bad arguments. Run "make site" first.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import '../entropy/entropy.js';
import createLessons from '../../build/wasm/lessons/lessons.js';
import createPate from '../../build/wasm/package/pate.js';
import { table } from './npm_support.js';

const [pate, lessons] = await Promise.all([createPate(), createLessons()]);

const file = (content) => ({ name: 'file', bytes: Buffer.from(content) });

/** An IDX file of bytes. */
function idx(shape, valueAt) {
  const header = Buffer.alloc(4 + 4 * shape.length);
  header.writeUInt32BE(0x800 + shape.length);
  shape.forEach((size, axis) => header.writeUInt32BE(size, 4 + 4 * axis));
  const values = Uint8Array.from({ length: shape.reduce((a, b) => a * b) }, (_, at) => valueAt(at));
  return file(Buffer.concat([header, values]));
}

const speckles = (count) => idx([count, 28, 28], () => Math.random() * 256);
const tables = { private: file(table(0, 200)), public: file(table(200, 50)), classes: 'young,old' };
const pool = { public: speckles(30), classes: '2' };
const records = { private: speckles(150), privateLabels: idx([150], (at) => at % 2) };
const images = { ...pool, ...records };
const budget = { epsilon: 1, delta: 1e-5 };
const confident = { kind: 'confident', scale: 40, threshold: 5, thresholdSigma: 40 };

// In an order in which each has what it needs.
const GOOD_CALLS = [
  [pate, 'run', { ...tables, ...budget, teachers: 10, queries: 5, mechanism: confident }],
  [
    pate,
    'analyzeVotes',
    { votes: file('9,1\n'), layout: 'counts', classes: '2', delta: 1e-5, mechanism: confident },
  ],
  [pate, 'addUp', { costs: [{ ...budget, unit: 'record' }] }],
  [pate, 'bestGuessRate', budget],
  [pate, 'studyPool', pool],
  [pate, 'teach', { ...records, ...budget, teachers: 5, queries: 5, votesSeen: false }],
  [pate, 'ask', { row: 0 }],
  [pate, 'lookBehindTheCurtain', { turn: 0 }],
  [pate, 'auditMembership', { ...images, ...budget, members: 50 }],
  [pate, 'auditInversion', { ...images, ...budget, secret: Uint8Array.from({ length: 784 }, (_, at) => at) }],
  [lessons, 'subtractCounts', { epsilon: 1 }],
  [lessons, 'tossCoins', { truth: true }],
  [lessons, 'surveyCrowd', { people: 100, share: 0.5, epsilon: 1 }],
  [lessons, 'compareNeighbours', { ...budget, prior: 0.5 }],
  [lessons, 'drawLaplace', { epsilon: 1, sensitivity: 1 }],
  [lessons, 'contestNoisyMax', { epsilon: 1, lead: 1 }],
  [lessons, 'runToyPate', { teachers: 3, epsilon: 1 }],
  [lessons, 'costLabels', { agreement: 0.9, scale: 4, queries: 10 }],
];

const BAD_VALUES = {
  number: [NaN, Infinity, -Infinity, -1, 1e300, '1', null],
  boolean: [1, 'true', null],
  string: [1, null],
  bytes: [[1], 'bytes', null],
};

/** Every copy of `value` in which one field, at any depth, is bad. */
function* spoilt(value, path) {
  const bad = BAD_VALUES[value instanceof Uint8Array ? 'bytes' : typeof value];
  for (const each of bad ?? [null, 1]) yield [each, `${path} = ${each}`];
  for (const [key, field] of bad ? [] : Object.entries(value)) {
    for (const [each, what] of spoilt(field, `${path}.${key}`)) {
      yield [Array.isArray(value) ? value.with(key, each) : { ...value, [key]: each }, what];
    }
  }
}

for (const [module, name, request] of GOOD_CALLS) {
  test(`${name} refuses each bad field`, () => {
    assert.ok(module[name](request));
    for (const [bad, what] of spoilt(request, name)) {
      assert.throws(() => module[name](bad), { name: 'InputError' }, what);
    }
    assert.throws(() => module[name]({ ...request, extra: 1 }), /no field "extra"/);
    assert.ok(module[name](request));
  });
}

test('extreme legal values of ε run', () => {
  for (const epsilon of [1e-6, 1e3]) {
    for (const method of ['pate', 'gradient']) {
      assert.equal(pate.run({ ...tables, epsilon, method, allow: 'noise' }).guarantee.epsilon, epsilon);
    }
  }
});

test('the charge comes before any work on private data, and throwing cancels', () => {
  const events = [];
  const onEvent = (event) => {
    events.push(event);
    if (event.stage === 'teach') throw new RangeError('enough');
  };
  assert.throws(() => pate.run({ ...tables, epsilon: 2, method: 'pate', onEvent }), /enough/);
  const charges = events.filter(({ type }) => type === 'charge').map(({ cost }) => cost);
  assert.deepEqual(charges, [{ epsilon: 2, delta: 1e-5, unit: 'record' }]);
  assert.ok(pate.run({ ...tables, epsilon: 1 }).guarantee.private);
});

test('predict gives the released labels', () => {
  const { files } = pate.run({ ...tables, epsilon: 1 });
  const { labels } = pate.predict({ model: file(files['student.safetensors']), rows: tables.public });
  const lines = labels.map((label, row) => `${row},${label}\n`);
  assert.equal(Buffer.from(files['labels.csv']).toString(), `row,label\n${lines.join('')}`);
});

test('a misspelt field is refused, at any depth', () => {
  assert.throws(() => pate.run({ ...tables, group_by: 'dose' }), /"group_by". It is spelt groupBy/);
  assert.throws(() => pate.run({ ...tables, mechanism: { kind: 'gaussian', sigma: 9 } }), /no field "sigma"/);
  assert.throws(() => pate.run({ ...tables, groupBy: '' }), /groupBy: its value is empty/);
});

test("a run's plan can be given to the next run, zeros and all", () => {
  const { teachers, mechanism } = pate.run({ ...tables, epsilon: 8, method: 'pate', queries: 0 }).plan;
  assert.deepEqual(pate.run({ ...tables, epsilon: 8, teachers, mechanism }).plan.mechanism, mechanism);
});

test('a prepared job waits for its ledger, runs once, and can be refused', async () => {
  const prepare = () => pate.prepareRun({ ...tables, epsilon: 2 });
  const { ticket, cost } = prepare();
  assert.deepEqual(cost, { epsilon: 2, delta: 1e-5, unit: 'record' });
  assert.throws(() => pate.execute({ ticket }), /charge a ledger/);
  const { ledger, totals } = pate.charge({ ticket, cap: { epsilon: 3, delta: 1e-4 } });
  assert.deepEqual(totals, [cost]);
  assert.throws(() => pate.charge({ ticket }), /already been charged/);
  await setImmediate();
  assert.equal(pate.execute({ ticket }).guarantee.epsilon, 2);
  assert.throws(() => pate.execute({ ticket, withoutLedger: true }), /has been executed/);

  const second = prepare();
  assert.throws(() => pate.charge({ ticket: second.ticket, ledger: file(ledger) }), { name: 'BudgetError' });
  assert.throws(() => pate.execute({ ticket: second.ticket }), /charge a ledger/);
  pate.discard({ ticket: second.ticket });
  assert.throws(() => pate.execute({ ticket: second.ticket, withoutLedger: true }), /dropped/);
  assert.ok(pate.execute({ ticket: prepare().ticket, withoutLedger: true }).guarantee.private);
});

test("errors, the module's own or a listener's, give back the stack", () => {
  const top = pate.stackSave();
  assert.throws(() => pate.bestGuessRate({ epsilon: -1 }), { name: 'InputError' });
  assert.throws(() => pate.run({ ...tables, onEvent: assert.fail }));
  assert.equal(pate.stackSave(), top);
});
