import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, Desk } from './support/desk.js';
import { range, TABLE, tableFiles } from './support/samples.js';

const COUNT = 'pate query count private.csv';

test("each command adds to the private file's ledger, by whatever path it is named", () => {
  const desk = new Desk(tableFiles);
  assert.match(desk.run('pate ledger').stdout, /Nothing has been spent/);
  assert.match(desk.run('pate ledger private.csv').stdout, /Nothing is recorded/);
  desk.run(`${COUNT} --epsilon 0.25`);
  desk.run('mkdir below; cd below; ln -s ../private.csv link.csv; pate query count link.csv --epsilon 0.5');
  assert.match(desk.run(`pate run ${TABLE}`).stderr, /ε = 1.75, δ = 1e-05 spent so far per record/);

  const { ledger, entries, totals } = desk.json('pate ledger private.csv');
  assert.deepEqual(
    [entries, totals],
    [3, [{ unit: 'record', spent: { epsilon: 1.75, delta: 1e-5 }, left: null }]],
  );
  assert.ok(ledger.startsWith(desk.path('state')));
  assert.equal(desk.mode(ledger.slice(desk.folder.length)), 0o600);
  desk.refuses('pate ledger absent.csv', /absent.csv/);
});

test('the ledger keeps its cap, and an overdraft releases nothing', () => {
  const desk = new Desk({ ...tableFiles, 'votes.csv': '90,0\n0,90\n' });
  desk.run('pate query count --budget 0.3 private.csv --epsilon 0.1');
  desk.refuses(`${COUNT} --epsilon 0.25`, /Nothing was released/, 3);
  desk.refuses(`pate run ${TABLE} --out out`, /budget of ε = 0.3, δ = 0.0001/, 3);
  desk.refuses(
    'pate label votes.csv --layout counts --classes 2 --epsilon 2 --budget 1 --out out',
    /budget/,
    3,
  );
  desk.refuses(`pate run ${TABLE} --epsilon 0.1 --delta 0.001 --out out`, /δ = 0.001/, 3);
  desk.refuses(`${COUNT} --epsilon 1 --budget 5`, /can only lower a cap/);
  desk.refuses(`${COUNT} --epsilon 0.3 --group-by name`, /cannot be added/);
  assert.ok(!desk.has('out'));
  assertNear(desk.json('pate ledger private.csv').totals[0].left.epsilon, 0.2, 1e-12);
  desk.run(`${COUNT} --epsilon 0.2`);
  desk.refuses(`${COUNT} --epsilon 1e-6`, /already spent/, 3);
});

test('--ledger names one ledger for several files, and for a pipe', () => {
  const desk = new Desk(tableFiles);

  desk.run('pate query count <(cat test.csv) --epsilon 1 --ledger books/study --budget 3,0');
  desk.run(`${COUNT} --epsilon 1 --ledger books/study`);
  assert.match(desk.run('pate ledger books/study').stdout, /ε = 2, δ = 0 spent[^]*ε = 1,\s+δ = 0\s+left/);
  assert.equal(desk.spent(), 2);
});

test("--ledger is no way round the cap of the file's own ledger", () => {
  const desk = new Desk(tableFiles);
  desk.run(`${COUNT} --epsilon 1 --budget 1`);
  desk.refuses(`${COUNT} --epsilon 1 --ledger other.json`, /ledger for private\.csv: .*already spent/, 3);
});

test('a damaged ledger stops the spending, and is left as it is', () => {
  const desk = new Desk(tableFiles);
  desk.run(`${COUNT} --epsilon 1 --ledger book`);
  const whole = desk.text('book');
  for (const damaged of [whole.slice(0, -9), whole.replace('"epsilon":1', '"epsilon":-1'), '\0'.repeat(99)]) {
    desk.write({ book: damaged });
    desk.refuses(`${COUNT} --epsilon 1 --ledger book`, /book: /);
    desk.refuses('pate ledger book', /book: /);
    assert.equal(desk.text('book'), damaged);
  }
  desk.refuses(`${COUNT} --epsilon 1 --ledger private.csv`, /not a ledger/);
  assert.equal(desk.text('private.csv'), tableFiles['private.csv']);
});

test('of many commands at once, exactly those that the budget pays for answer', async () => {
  const desk = new Desk(tableFiles);
  const results = await Promise.all(
    range(16).map(() => desk.start(`${COUNT} --epsilon 1 --budget 10`).ended),
  );
  assert.deepEqual(results.map(({ status }) => status).sort(), [...Array(10).fill(0), ...Array(6).fill(3)]);
  assert.equal(results.filter(({ stdout }) => stdout).length, 10);
  assert.equal(desk.spent(), 10);
});
