// Nothing is charged for a run that could be known to fail, and a charged run survives what it can.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { IMAGES, idx, imageFiles, pictures } from './support/arrays.js';
import { POOL, RUN, clinicFiles, labelledTable, open, secret, table } from './support/clinic.js';
import { Desk, assertNear } from './support/desk.js';
import { range } from './support/samples.js';

test('a place with no room, or with the ledger in it, is refused first', () => {
  const desk = new Desk(clinicFiles);
  desk.refuses(`ulimit -f 8; ${RUN} --out o`, /cannot write to o.*Nothing was spent/);
  desk.refuses(`${RUN} --out o --ledger o/release/ledger.json`, /--ledger must not be where/);
  assert.equal(desk.spent(), 0);
  desk.run(`mkdir o && ${RUN} --out o --ledger o/ledger.json`);
  assert.deepEqual(desk.list('o/release'), ['labels.csv', 'privacy.json', 'student.safetensors']);
});

test('of six runs at once with one --out, one spends', async () => {
  const desk = new Desk(clinicFiles);
  const ended = await Promise.all(range(6).map(() => desk.start(`${RUN} --out o`).ended));
  assert.deepEqual(ended.map(({ status }) => status).sort(), [0, 2, 2, 2, 2, 2]);
  assert.equal(desk.spent(), 1);
});

test('a closed pipe does not lose what was paid for', () => {
  const desk = new Desk(clinicFiles);
  desk.run(`${RUN} 2>&1 | head -1`);
  assert.ok(desk.has('pate-out/release/student.safetensors'));
  const { stderr } = desk.run('pate query count private.csv --epsilon 1 > /dev/full', 1);
  assert.equal(desk.run(`head -c 5 ${stderr.match(/saved in (\S+)\./)[1]}/result.txt`).stdout, 'count');
});

test('files that can teach nothing are refused', () => {
  const withSex = (rows, words) => rows.map((row, at) => [words[at % 2], ...row]);
  const desk = new Desk({
    ...clinicFiles,
    ...imageFiles,
    'pool.idx': idx(
      pictures.public.shape,
      pictures.public.pixels.map(() => 0),
    ),
    'header.csv': labelledTable([]),
    'letters.csv': table('sex,age,dose,label', withSex(secret, 'FM')),
    'words.csv': table('sex,age,dose', withSex(open, ['female', 'male'])),
  });
  desk.refuses(`pate run ${IMAGES}`, /images are blank/);
  desk.refuses(
    `${RUN} --teachers 50 --mechanism confident --threshold 5000 --sigma1 20 --sigma2 10`,
    /50 teachers cannot reach it/,
  );
  desk.refuses(`pate run --private header.csv ${POOL}`, /a header and no rows/);
  desk.refuses('pate query count header.csv --epsilon 1', /a header and no rows/);
  const lost = 'pate run --private letters.csv --public words.csv --classes well,ill';
  desk.refuses(lost, /100% of the private rows, "sex".*--allow lost-column/);
  assert.equal(desk.spent(), 0);
  desk.run(`${lost} --allow lost-column`);
});

test('a run that noise would swamp pays for its count alone', () => {
  for (const method of ['', '--method pate', '--mechanism laplace']) {
    const desk = new Desk({ ...clinicFiles, 'private.csv': labelledTable(secret.slice(0, 100)) });
    const run = `${RUN} --epsilon 0.1 ${method}`;
    desk.refuses(run, /would swamp.*Only the count was paid for.*--allow noise/);
    const count = desk.spent();
    assert.ok(count > 0 && count < 0.025, `${method}: ${count}`);
    assert.ok(!desk.has('pate-out'));
    desk.run(`${run} --allow noise`);
    assertNear(desk.spent(), count + 0.1, 1e-3);
  }
});

test('votes of a known number of teachers are refused for nothing', () => {
  const desk = new Desk(clinicFiles);
  desk.run(`pate teach --private private.csv ${POOL} --teachers 3 --out v`);
  desk.refuses(`pate run --votes v ${POOL} --epsilon 0.1`, /would swamp.*Nothing was spent/);
  desk.refuses('pate label v --classes well,ill --epsilon 0.1', /would swamp.*Nothing was spent/);
  assert.equal(desk.spent(), 0);
});
