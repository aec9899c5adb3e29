// A ledger follows its records.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { POOL, RUN, clinicFiles, labelledTable, secret, table, visits } from './support/clinic.js';
import { Desk, assertNear } from './support/desk.js';
import { dice, range } from './support/samples.js';

const count = (file, more = '') => `pate query count ${file} --epsilon 1 ${more}`;
const SPENT = /is already spent of a budget/;

test('renamed, sorted, saved again, packed, grown or cut, records meet their cap', () => {
  const german = (cell) => cell.replace('.', ',').toUpperCase();
  const desk = new Desk({
    ...clinicFiles,
    'german.csv': `\ufeffLABEL;AGE;DOSE\r\n${secret.map(([age, dose, label]) => [label, age, dose].map(german).join(';')).join('\r\n')}`,
    'r.csv': table(
      '"","age","dose","label"',
      secret.map(([age, dose, label], at) => [`"${at + 1}"`, +age, +dose, `"${label}"`]),
    ),
    'grown.csv': labelledTable([...visits(900, 14), ...secret]),
    'cut.csv': labelledTable(secret.filter((row) => row[2] === 'ill')),
    'unrelated.csv': labelledTable(visits(3000, 15)),
  });
  desk.run(count('private.csv', '--budget 1'));
  desk.run(
    '(head -1 private.csv; tail -n +2 private.csv | sort) > sorted.csv; gzip -k private.csv; mv private.csv moved.csv',
  );
  for (const file of [
    'moved.csv',
    'sorted.csv',
    'private.csv.gz',
    'german.csv',
    'r.csv',
    'grown.csv',
    'cut.csv',
    '<(cat moved.csv)',
  ])
    desk.refuses(count(file), /holds records of .*private\.csv[^]*is already spent/, 3);
  desk.refuses(`pate run --private moved.csv ${POOL}`, SPENT, 3);
  desk.run(`pate teach --private sorted.csv ${POOL} --teachers 100 --out v && rm sorted.csv`);
  desk.refuses(`pate run --votes v ${POOL}`, SPENT, 3);
  desk.run(count('unrelated.csv'));
});

test('surveys of few and alike rows stay apart, and a copy does not', () => {
  const survey = (seed, numbered) => {
    const roll = dice(seed);
    const answers = range(400 + seed).map((at) =>
      [at + 1, roll() < 0.3 ? 'yes' : 'no'].slice(numbered ? 0 : 1),
    );
    return table(numbered ? 'n,answer' : 'answer', answers);
  };
  const desk = new Desk({
    a: survey(1),
    b: survey(2),
    c: survey(3, true),
    d: survey(4, true),
    copy: survey(1),
    grown: `${survey(2)}yes\n`,
  });
  for (const file of 'abcd') desk.run(count(file, '--budget 1'));
  for (const file of ['copy', 'grown']) desk.refuses(count(file), SPENT, 3);
});

test('files that were matched wrongly can be parted', () => {
  const desk = new Desk({ ...clinicFiles, 'twin.csv': labelledTable(secret.slice(1)) });
  desk.run(count('private.csv', '--budget 2'));
  assert.match(desk.run(count('twin.csv')).stderr, /pate ledger \S+twin\.csv --apart-from \S+private\.csv/);
  desk.refuses(count('twin.csv'), SPENT, 3);
  desk.run('pate ledger twin.csv --apart-from private.csv');
  for (const file of ['twin.csv', 'private.csv']) {
    desk.run(count(file));
    desk.refuses(count(file), SPENT, 3);
  }
});

test('records stay in a named ledger, which may be neither emptied nor lost', () => {
  const desk = new Desk(clinicFiles);
  for (const more of ['--ledger study.json --budget 2', '']) desk.run(count('private.csv', more));
  desk.run('cp private.csv copy.csv');
  for (const more of ['', '--ledger other.json'])
    desk.refuses(count('copy.csv', more), /study\.json.*already spent/, 3);
  assert.equal(desk.spent(), 2);
  desk.refuses(`: > study.json; ${count('test.csv', '--ledger study.json')}`, /study\.json/);
  desk.refuses(`rm study.json; ${count('private.csv')}`, /study\.json, which is not there now/);
  desk.run(`pate ledger private.csv --apart-from study.json && ${count('private.csv')}`);
});

test('δ lasts as long as ε, unless it is given', () => {
  const desk = new Desk(clinicFiles);
  const run = `${RUN} --epsilon 0.25`;
  assert.equal(desk.json(`${run} --budget 5`).delta, 5e-6);
  for (let again = 1; again < 20; ++again) desk.run(run);
  desk.run('pate verify pate-out-20/release/privacy.json');
  desk.refuses(run, SPENT, 3);
  assert.equal(new Desk(clinicFiles).json(`${run} --budget 5 --delta 1e-5`).delta, 1e-5);
});

test('entries say what was bought, and people by two columns are not added', () => {
  const desk = new Desk({
    'a.csv': table(
      'id,visit,age,dose,label',
      secret.map((row, at) => [at >> 2, at >> 1, ...row]),
    ),
    'public.csv': clinicFiles['public.csv'],
  });
  desk.run(
    'pate query mean a.csv --column age --bounds 0,99 --where label=ill --group-by visit --epsilon 0.5',
  );
  desk.run(`pate run --private a.csv ${POOL} --group-by id --out o`);
  const { stdout } = desk.run('pate ledger a.csv');
  for (const part of [
    /query mean/,
    /label=ill/,
    /age, dose, label/,
    /\/o\b/,
    /ε = 0\.5,.*person \("visit"\)/,
    /ε = 1,.*person \("id"\)/,
  ])
    assert.match(stdout.replace(/\s+/g, ' '), part);
});

test('ten runs at ε = 1 also come to 3.62', () => {
  const desk = new Desk(clinicFiles);
  for (let run = 0; run < 10; ++run) desk.run(RUN);
  const [total] = desk.json('pate ledger private.csv').totals;
  assert.equal(total.spent.epsilon, 10);
  assertNear(total.tighter.epsilon, 3.62, 0.005);
});

test('a ledger of 150,000 entries is read and written', () => {
  const entry = {
    time: '2025-01-01T00:00:00Z',
    what: 'query count',
    unit: 'record',
    epsilon: 0.001,
    delta: 0,
    private: true,
  };
  const desk = new Desk({
    ...clinicFiles,
    'long.json': JSON.stringify(
      { format: 1, source: 'a', cap: null, entries: range(150_000).fill(entry) },
      null,
      2,
    ),
  });
  desk.run(count('private.csv', '--ledger long.json'));
  assert.match(desk.run(count('private.csv')).stderr, /long\.json: ε = 152,/);
});

test('a column added, dropped or rounded does not start a new ledger', () => {
  const desk = new Desk({
    ...clinicFiles,
    added: table(
      'age,dose,label,old',
      secret.map((row) => [...row, row[0] > 80]),
    ),
    dropped: table(
      'age,label',
      secret.map(([age, , label]) => [age, label]),
    ),
    rounded: labelledTable(secret.map(([age, dose, label]) => [age, Math.round(dose), label])),
  });
  desk.run(count('private.csv', '--budget 1'));
  for (const file of ['added', 'dropped', 'rounded']) desk.refuses(count(file), SPENT, 3);
  assert.match(desk.run(count('test.csv')).stderr, /These records are new here/);
});

test('unrelated files stay apart in any script, and when they fill the same grid', () => {
  const made = (header, row) =>
    range(4)
      .map(dice)
      .map((roll) =>
        table(
          header,
          range(1000).map((at) => row(at, roll())),
        ),
      );
  const files = [
    ...made('n,answer', (at, chance) => [at, chance < 0.5 ? 'да' : 'нет']),
    ...made('n,grade', (at, chance) => [at, chance < 0.5 ? 'A' : 'E']),
    ...made('block,trial,correct', (at, chance) => [Math.floor(at / 50), at % 50, Number(chance < 0.8)]),
    ...made('n,made', (at, chance) => [20 + ((at * 37) % 60), chance]),
  ];
  for (const kind of range(4)) {
    const desk = new Desk({ ...files.slice(4 * kind, 4 * kind + 4) });
    for (const file of range(4)) desk.run(count(file, '--budget 1'));
  }
});

test('a file that is parted keeps the cap, and units that came before a cap share it', () => {
  const desk = new Desk({ ...clinicFiles, 'twin.csv': labelledTable(secret.slice(1)) });
  desk.run(count('private.csv'));
  desk.refuses(count('twin.csv', '--budget 1'), SPENT, 3);
  desk.run(`pate ledger twin.csv --apart-from private.csv && ${count('twin.csv')}`);
  desk.refuses(count('twin.csv'), SPENT, 3);
  for (const more of ['', '--group-by dose', '--group-by dose --budget 3']) desk.run(count('test.csv', more));
  desk.refuses(count('test.csv'), SPENT, 3);
});
