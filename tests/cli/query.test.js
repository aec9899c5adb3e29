import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, Desk } from './support/desk.js';
import { range, tableFiles, tables } from './support/samples.js';

const desk = new Desk(tableFiles, { realNoise: true });
const rows = tables.private;
const howMany = (test) => rows.filter(test).length;

// At ε = 1000 the noise on a count rounds to anything but 0 with a chance of e^-500, and that on a
// mean passes its margin with a chance below e^-39.
const exactly = (line) => desk.json(`pate query ${line} --epsilon 1000`).value;

test('count, histogram, mean and top answer the question asked', () => {
  assert.equal(exactly('count private.csv'), 1500);
  assert.equal(
    exactly("count private.csv --where 'Smokes = YES' --where outcome=ill"),
    howMany((row) => row.smokes === 'yes' && row.outcome === 'ill'),
  );
  assert.deepEqual(exactly('histogram private.csv --column smokes --classes yes,no,never'), {
    yes: howMany((row) => row.smokes === 'yes'),
    no: howMany((row) => row.smokes === 'no'),
    never: 0,
  });
  const clamped = rows.reduce((sum, row) => sum + Math.min(row.age, 60), 0) / rows.length;
  assertNear(exactly('mean private.csv --column age --bounds -10,60'), clamped, 0.01);
  assert.equal(exactly('top private.csv --column smokes --classes yes,no'), 'no');
});

test('with --group-by a person counts once, however many rows they have', () => {
  desk.write({
    'visits.csv': `who,kind,cost\n${'Ann,a,100\n'.repeat(50)} Ann ,b,100\nBo,b,0\nCy,b,0\nDi,b,0\n`,
  });
  assert.equal(exactly('count visits.csv --group-by who'), 4);
  assert.deepEqual(exactly('histogram visits.csv --group-by who --column kind --classes a,b'), {
    a: 1,
    b: 3,
  });
  assertNear(exactly('mean visits.csv --group-by who --column cost --bounds 0,100'), 25, 1);
  assert.equal(desk.json('pate query count visits.csv --group-by who --epsilon 1').unit, 'person');
  desk.write({ 'unclear.csv': 'who,kind\n1.1,a\n1.10,b\n' });
  desk.refuses('pate query count unclear.csv --group-by who --epsilon 1', /line 3.*may be the same person/);
});

// The mean of 40 absolute errors of scale 100 leaves 35 to 220 with a chance of 2e-8. It would catch a
// quarter of the noise, or none.
test('a count carries fresh Laplace noise of scale 1/ε, and its 95% error bar', () => {
  const replies = range(40).map(() => desk.json('pate query count test.csv --epsilon 0.01'));
  const error = replies.reduce((sum, { value }) => sum + Math.abs(value - 300), 0) / 40;
  assert.ok(error > 35 && error < 220, `${error}`);
  const [{ epsilon, delta, value, low, high }] = replies;
  assert.deepEqual([epsilon, delta, value - low, high - value], [0.01, 0, 300, 300]);
});

test('top releases the winner alone', () => {
  const reply = desk.json('pate query top private.csv --column smokes --classes yes,no --epsilon 1');
  assert.deepEqual(Object.keys(reply).sort(), ['delta', 'epsilon', 'private', 'unit', 'value']);
});

test('one more row never moves the header, which would change a count by more than one', () => {
  const sparse = `a,,,\n${'1,,,\n'.repeat(20)}`;
  desk.write({ 'sparse.csv': `${sparse}2,,,\n`, 'fuller.csv': `${sparse}2,3,4,5\n2,,,\n` });
  assert.equal(exactly('count sparse.csv'), 21);
  desk.refuses('pate query count fuller.csv --epsilon 1', /line 1 could be a title or the header.*--column/);
  desk.write({ 'titled.csv': `Patients\n\n${tableFiles['test.csv']}` });
  assert.equal(exactly('count titled.csv --column age'), 300);
});

test('a bad question is refused, and costs nothing', () => {
  const fresh = new Desk(tableFiles);
  for (const [line, cause] of [
    ['count private.csv', /--epsilon is required/],
    ['count private.csv --epsilon 1 --where smokes', /COLUMN=VALUE/],
    ['count private.csv --epsilon 1 --where smoke=yes', /no column "smoke"/],
    ['histogram private.csv --epsilon 1 --column smokes', /--classes is required/],
    ['mean private.csv --epsilon 1 --column age', /--bounds is required/],
    ['mean private.csv --epsilon 1 --column age --bounds 9,1', /LOW below HIGH/],
    ['mean private.csv --epsilon 1 --column smokes --bounds 0,1', /line 2, column "smokes": .* not a number/],
  ]) {
    fresh.refuses(`pate query ${line}`, cause);
  }
  assert.equal(fresh.spent(), 0);
});

test('a million rows are counted in 20 MB', () => {
  const line = 'pate query count <(echo a,b; yes 1234567890,abcdefghijklmnopqrstuvwxyz | head -n 1000000)';
  assert.equal(desk.json(`ulimit -d 20000; ${line} --epsilon 1000 --ledger million.json`).value, 1e6);
});
