// Files that earlier releases wrote open with the results that those releases gave.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertNear, checkout, Desk, rowsOf } from './support/desk.js';
import { csv, tableFiles, tables, without } from './support/samples.js';

function deskWithFixtures() {
  const desk = new Desk({ 'private.csv': tableFiles['private.csv'] });
  cpSync(join(checkout, 'tests/fixtures/format-1'), desk.folder, { recursive: true });
  return desk;
}
const desk = deskWithFixtures();

for (const [model, rows, epsilon, unit] of [
  ['table-gradient', 'rows.csv', 4, 'record'],
  ['table-pate', 'rows.csv', 8, 'person'],
  ['table-schema', 'rows.csv', 4, 'record'],
  ['image-pate', 'images.idx', 8, 'record'],
  ['image-gradient', 'colour.idx', 0.5, 'record'],
  ['image-classic', 'images.idx', 21.7, 'record'],
]) {
  test(`the format 1 model ${model} predicts as it did, and its guarantee verifies`, () => {
    const found = rowsOf(desk.run(`pate predict ${model}/student.safetensors ${rows}`).stdout);
    const expected = rowsOf(desk.text(`${model}/predictions.csv`));
    assert.equal(found.length, expected.length);
    for (const [row, label, confidence] of expected) {
      assert.equal(found[row][1], label);
      assertNear(Number(found[row][2]), Number(confidence), 1.5e-4, `row ${row}`); // processors round apart
    }
    const verdict = desk.json(`pate verify ${model}/privacy.json`);
    assert.deepEqual([verdict.holds, verdict.unit], [true, unit]);
    assertNear(verdict.recomputed_epsilon, epsilon, 0.05);
  });
}

for (const [kind, classes, pool] of [
  ['table', 'well,ill', 'public.csv --label outcome'],
  ['image', '3', 'pool.idx'],
]) {
  test(`format 1 votes on a ${kind} pool cost what they did, and train a student on that pool`, () => {
    const votes = `${kind}-votes.safetensors --classes ${classes}`;
    const found = desk.json(`pate analyze ${votes} --mechanism gaussian --sigma 10`);
    const expected = desk.parsed(`${kind}-votes.analysis.json`);
    assert.deepEqual([found.unit, found.queries], [expected.unit, expected.queries]);
    assertNear(found.paper.data_dependent, expected.paper.data_dependent, 1e-9);
    assert.equal(desk.json(`pate run --votes ${votes} --public ${pool} --epsilon 8`).teachers, 60);
  });
}

test('format 1 votes are still refused on another pool of the same size', () => {
  desk.write({ 'other.csv': csv(without(tables.test.slice(0, 120), 'outcome')) });
  desk.refuses(
    'pate run --votes table-votes.safetensors --classes well,ill --public other.csv --label outcome',
    /another public pool/,
  );
});

test('a named format 1 ledger keeps its entries, total and cap', () => {
  const own = deskWithFixtures();
  const count = 'pate query count private.csv --group-by name --ledger named-ledger.json';
  const before = own.parsed('named-ledger.json').entries;
  const [{ spent, left }] = own.json('pate ledger named-ledger.json').totals;
  assert.deepEqual([spent, left.epsilon], [{ epsilon: 1.5, delta: 1e-5 }, 0.5]);
  own.refuses(`${count} --epsilon 0.6`, /already spent/, 3);
  own.run(`${count} --epsilon 0.5`);
  const after = own.parsed('named-ledger.json').entries;
  before.forEach((entry, at) => assert.deepEqual({ ...after[at], ...entry }, after[at]));
  assert.deepEqual(
    own.json('pate ledger named-ledger.json').totals.map((total) => total.spent.epsilon),
    [2],
  );
});

/** A default ledger is named after its file's path, so the fixture is moved to this desk's. */
function deskWithDefaultLedger() {
  const own = deskWithFixtures();
  const ledger = { ...own.parsed('default-ledger.json'), source: own.path('private.csv') };
  const name = own.json('pate ledger private.csv').ledger.slice(own.folder.length);
  own.write({ [name]: JSON.stringify(ledger) });
  return own;
}

test('a default format 1 ledger keeps its total, its cap and its seeded run', () => {
  const own = deskWithDefaultLedger();
  assert.deepEqual(own.json('pate ledger private.csv').totals[0].spent, { epsilon: 1.75, delta: 2e-5 });
  own.refuses('pate query count private.csv --epsilon 1.3', /already spent/, 3);
  assert.match(own.run('pate query count private.csv --epsilon 1.25').stderr, /ε = 3,.*1 seeded run/);
});
