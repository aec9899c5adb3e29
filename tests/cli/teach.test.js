import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Desk } from './support/desk.js';
import { csv, patients, TABLE, tableFiles, tables, without } from './support/samples.js';

const desk = new Desk({
  ...tableFiles,
  'north.csv': csv(patients(900, 4)),
  'south.csv': csv(patients(900, 5)),
  'shuffled.csv': csv(tables.private.toReversed()),
  'other-pool.csv': csv(without(tables.test, 'outcome')),
});
const POOL = '--public public.csv --label outcome --classes well,ill';
const inParallel = 'parallel --will-cite --halt now,fail=1 --jobs 2';

test('sites teach side by side under GNU parallel, and one run sums their votes', () => {
  desk.run(`${inParallel} pate teach --private {}.csv ${POOL} --teachers 40 --out {}.votes ::: north south`);
  assert.deepEqual([desk.mode('north.votes'), desk.mode('south.votes'), desk.spent()], [0o600, 0o600, 0]);
  const result = desk.json(`pate run --votes north.votes south.votes ${POOL} --test test.csv --epsilon 8`);
  assert.deepEqual([result.method, result.teachers, result.unit], ['pate', 80, 'record']);
  assert.ok(result.test_accuracy > 0.65, `${result.test_accuracy}`);
  assert.ok(desk.json(`pate verify ${result.release}/privacy.json`).holds);
  assert.equal(desk.json('pate ledger south.csv').totals[0].spent.epsilon, 8);
  assert.equal(desk.json('pate label north.votes south.votes --classes well,ill --epsilon 8').rows, 300);
});

test('shards of one file add up, with their numbers padded or not', () => {
  desk.run(
    `${inParallel} pate teach ${TABLE} --teachers 10 --shard {}/010 --out shard-{}.votes ::: 1 08 010`,
  );
  assert.equal(desk.json(`pate run --votes shard-*.votes ${POOL}`).teachers, 30);
  assert.match(desk.text('shard-010.votes'), /"shard":"10","shards":"10"/);
});

test('votes that would let a record count twice, or that are on another pool, are refused', () => {
  const taught = (name, flags) => desk.run(`pate teach ${flags} --teachers 5 --out ${name}`) && name;
  const whole = taught('whole', TABLE);
  const half = taught('half', `${TABLE} --shard 1/2`);
  const elsewhere = taught(
    'elsewhere',
    TABLE.replace('public.csv', 'other-pool.csv').replace('private.', 'north.'),
  );
  const before = desk.spent();
  for (const [files, cause] of [
    [[whole, whole], /same records/],
    [[whole, taught('again', TABLE.replace('private.csv', 'shuffled.csv'))], /same records/],
    [[whole, half], /same records/],
    [[half, taught('third', `${TABLE} --shard 2/3`)], /same records/],
    [[half, taught('people', `${TABLE} --shard 2/2 --group-by name`)], /--group-by/],
    [[whole, elsewhere], /different public pools/],
    [[elsewhere], /another public pool/],
  ]) {
    desk.refuses(`pate run --votes ${files.join(' ')} ${POOL}`, cause);
  }
  desk.refuses(`pate run --votes whole ${POOL.replace('well,ill', 'ill,well')}`, /in that order/);
  desk.refuses(`pate run --votes whole ${POOL} --method gradient`, /need the private records/);
  desk.refuses('pate predict whole test.csv', /not a model file/);
  desk.refuses(`pate teach ${TABLE} --teachers 5 --out whole`, /already exists/);
  desk.refuses(`pate teach ${TABLE} --teachers 5 --out new --shard 3/2`, /--shard/);
  assert.equal(desk.spent(), before);
  assert.equal(desk.json(`pate run --votes people ${POOL} --allow noise`).unit, 'person');
});

test('votes from other software train a student too, under the unit of one teacher', () => {
  const rows = tables.public.map(({ outcome }) => (outcome === 'ill' ? '0,500\n' : '500,0\n'));
  desk.write({ 'counts.csv': rows.join(''), 'few.csv': rows.slice(1).join('') });
  const result = desk.json(`pate run --votes counts.csv --layout counts ${POOL} --test test.csv --epsilon 8`);
  assert.equal(result.unit, 'teacher');
  assert.ok(Math.abs(result.teachers - 500) < 35, 'a noisy count, within seven deviations');
  assert.ok(result.test_accuracy > 0.75, `${result.test_accuracy}`);
  desk.refuses(`pate run --votes few.csv --layout counts ${POOL}`, /299 queries.*300 rows/);
});
