// Files as their tools write them give the right answer, or a message.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { npyHeader, npyOfRows } from './support/arrays.js';
import { POOL, RUN, clinicFiles, labelledTable, open, secret, table, unlabelled } from './support/clinic.js';
import { Desk, assertNear, rowsOf } from './support/desk.js';
import { dice, range } from './support/samples.js';

const scores = (desk, line) => assert.ok(desk.json(`${line} --test test.csv`).test_accuracy > 0.95, line);
const answer = (desk, line) => desk.json(`pate query ${line} --epsilon 50`).value;
const MEAN_AGE = secret.reduce((sum, [age]) => sum + Number(age), 0) / secret.length;

test('empty rows do not shift the labels of a separate file', () => {
  const labels = secret.map((row, at) => [at === 2900 ? '""' : row[2]]);
  const desk = new Desk({
    ...clinicFiles,
    'x.csv': table('age,dose', unlabelled(secret).with(10, ['', ''])),
    'y.csv': table('label', labels),
    'stray.csv': table('label', labels.toSpliced(5, 0, [''])),
  });
  scores(desk, `pate run --private x.csv --private-labels y.csv ${POOL}`);
  desk.refuses(`pate run --private x.csv --private-labels stray.csv ${POOL}`, /3,000 rows.*3,001 labels/);
});

test('an empty public row keeps its number in labels, predictions and votes', () => {
  const rows = open.toSpliced(5, 0, ['', '']);
  const desk = new Desk({ ...clinicFiles, 'public.csv': `${table('age,dose', rows)},\n\n` });
  desk.run(RUN);
  desk.run(
    `pate teach --private private.csv ${POOL} --teachers 100 --out v && pate run --votes v ${POOL} --epsilon 8 --out o`,
  );
  const predicted = desk.run('pate predict pate-out/release/student.safetensors public.csv').stdout;
  for (const found of [
    desk.text('pate-out/release/labels.csv'),
    desk.text('o/release/labels.csv'),
    predicted,
  ].map(rowsOf)) {
    assert.equal(found.length, 301);
    assert.ok(found.filter(([row, label]) => (label === 'ill') === rows[row][0] > 60).length > 265);
  }
});

test('a misspelt class with --other-labels drop stops', () => {
  const desk = new Desk(clinicFiles);
  const run = 'pate run --private private.csv --public public.csv --classes well,ilk --other-labels drop';
  desk.refuses(run, /no private row has the class "ilk".*--allow absent-class/);
  assert.equal(desk.spent(), 0);
  assert.match(
    desk.run(`${run} --allow absent-class --test test.csv`).stderr,
    /The accuracy leaves out \d+ rows/,
  );
});

test('a person whose rows tie favours no class', () => {
  const desk = new Desk({
    'visits.csv': table(
      'id,result',
      range(10_000).map((at) => [at >> 1, at % 2 ? 'pos' : 'neg']),
    ),
  });
  const { pos, neg } = answer(desk, 'histogram visits.csv --column result --classes pos,neg --group-by id');
  assert.equal(pos + neg, 5000);
  assertNear(pos, 2500, 180);
});

test('a header of votes is read by its names, or not at all', () => {
  const votes = (header) => table(header, range(20).fill([95, 5]));
  const desk = new Desk({ 'savetxt.csv': votes('# ill,well'), 'partly.csv': votes('sick,well') });
  const flags = '--layout counts --classes well,ill --teachers 100 --epsilon 5';
  desk.run(`pate label savetxt.csv ${flags}`);
  assert.deepEqual(
    new Set(rowsOf(desk.text('pate-out/release/labels.csv')).map((row) => row[1])),
    new Set(['ill']),
  );
  desk.refuses(`pate label partly.csv ${flags}`, /names some of --classes, but not "ill"/);
});

test('randomized answers carry their ε', () => {
  const desk = new Desk({
    'survey.csv': table(
      'answer',
      range(5000).map((at) => [at % 5 ? 'no' : 'yes']),
    ),
  });
  const flags = '--column answer --classes yes,no';
  desk.run(
    `pate survey randomize survey.csv ${flags} --epsilon 3 > safe.csv && cut -d, -f1 safe.csv > bare.csv`,
  );
  assertNear(desk.json(`pate survey estimate safe.csv ${flags}`).shares.yes.estimate, 0.2, 0.02);
  desk.refuses(`pate survey estimate safe.csv ${flags} --epsilon 1`, /randomized at ε = 3/);
  desk.refuses(`pate survey estimate bare.csv ${flags} --epsilon 0.5`, /gives every class at least/);
  desk.refuses(`pate survey randomize safe.csv ${flags}`, /already randomized/);
  desk.write({
    'low.csv': table(
      'answer',
      range(5000).map((at) => [at < 1200 ? 'yes' : 'no']),
    ),
  });
  assert.ok(desk.json(`pate survey estimate low.csv ${flags} --epsilon 1.0986`).shares.yes.high > 0.02);
});

test('a number or a date equals any spelling of itself', () => {
  const rows = [
    ['1e+05', '.5', '2024-03-25'],
    ['100000', '0.500', '3/25/24'],
    ['20', '0.25', '2024-03-26'],
  ];
  const desk = new Desk({
    'r.csv': table(
      'dose,share,day',
      range(100).flatMap(() => rows),
    ),
  });
  for (const where of ['dose=100000', 'dose=1e5', 'share=0.5', 'day=2024-03-25'])
    assert.equal(answer(desk, `count r.csv --where ${where}`), 200, where);
  assert.deepEqual(answer(desk, 'histogram r.csv --column dose --classes 20,100000'), {
    20: 100,
    100000: 200,
  });
  assert.deepEqual(answer(desk, 'histogram r.csv --column share --classes 0.25,0.5'), {
    0.25: 100,
    0.5: 200,
  });
});

test('currency signs go around a number, and a dash beside one is zero', () => {
  const costs = (...cells) =>
    table(
      'n,cost',
      range(3000).map((at) => [at, cells[at % cells.length]]),
    );
  const desk = new Desk({
    'a.csv': costs('" $1,000.00 "', '" $-   "'),
    'b.csv': costs('5$5'),
    'c.csv': costs('Inf', '-Inf'),
  });
  const mean = '--column cost --bounds 0,1000';
  for (const file of ['a.csv', 'c.csv']) assertNear(answer(desk, `mean ${file} ${mean}`), 500, 1);
  desk.refuses(`pate query mean b.csv ${mean} --epsilon 1`, /"5\$5" is not a number/);
});

test('a year of two digits is from 1930 to 2029', () => {
  const roll = dice(1);
  const outcome = (year) => (year < 1965 ? 'ill' : 'well');
  const years = range(3000).map(() => 1935 + Math.floor(65 * roll()));
  const desk = new Desk({
    'born.csv': table(
      'born,label',
      years.map((year) => [`3/25/${year % 100}`, outcome(year)]),
    ),
    'test.csv': table(
      'born,label',
      range(65).map((at) => [`${1935 + at}-03-25`, outcome(1935 + at)]),
    ),
    'born.json': '{"born": {"range": ["1930-01-01", "2000-12-31"]}}',
    'new.csv': 'born\n3/25/40\n3/25/90\n',
  });
  scores(desk, 'pate run --private born.csv --schema born.json --classes well,ill');
  assert.deepEqual(desk.json('pate predict pate-out/release/student.safetensors new.csv').labels, [
    'ill',
    'well',
  ]);
});

test('rows that are not records stop a count', () => {
  const ward = (name) => [...range(50).fill([name, 5]), ['Total', 250]];
  const lines = clinicFiles['private.csv'].split(/(?<=\n)/);
  const desk = new Desk({
    'export.csv': table('Q1,Q2', [
      ['Age?', 'Dose?'],
      ['"{""ImportId"":""QID1""}"', '"{""ImportId"":""QID2""}"'],
      ...open,
    ]),
    'totals.csv': table('ward,cost', [...ward('A'), ...ward('B')]),
    'tail.csv.gz': Buffer.concat([
      gzipSync(lines.slice(0, 1000).join('')),
      Buffer.from(lines.slice(1000).join('')),
    ]),
    'members.csv.gz': Buffer.concat([
      gzipSync(lines.slice(0, 1000).join('')),
      gzipSync(lines.slice(1000).join('')),
    ]),
    'twice.csv': clinicFiles['private.csv'].repeat(2),
  });
  desk.refuses('pate query count export.csv --epsilon 1', /Qualtrics/);
  desk.refuses(
    'pate query count totals.csv --epsilon 1',
    /line 52 looks like a row of totals.*--allow totals/,
  );
  desk.refuses('pate query count tail.csv.gz --epsilon 1', /gzip/);
  desk.refuses('pate query count twice.csv --epsilon 1', /line 3002 repeats the header/);
  assert.equal(desk.spent(), 0);
  assert.equal(answer(desk, 'count totals.csv --allow totals'), 102);
  assert.equal(answer(desk, 'count members.csv.gz'), 3000);
});

test('the holder is told of a filter that matches nothing, and of missing cells', () => {
  const desk = new Desk({
    'a.csv': table(
      'sex,age,gaps',
      secret.map(([age], at) => ['FM'[at % 2], age, 'NA']),
    ),
  });
  const told = (line) => desk.run(`pate query ${line} --epsilon 1`).stderr;
  assert.match(told('count a.csv --where sex=Female'), /Warning: No row has "sex=Female"/);
  assert.match(
    told('mean a.csv --column gaps --bounds 0,1'),
    /Warning: 3,000 of the 3,000 cells of "gaps" were missing/,
  );
  assert.match(told('mean a.csv --column age --bounds 0,100'), /^0 of the 3,000 cells/m);
});

test('R’s and pandas’ tables are read', () => {
  const lines = (header, row) => [header, ...secret.map(([age], at) => row(age, at + 1))].join('\n');
  const files = {
    'write.csv': lines('"age","sex"', (age) => `${age},"F"`),
    'table.txt': lines('"age" "sex"', (age, at) => `"${at}" ${age} "F"`),
    'table.tsv': lines('age\tsex', (age, at) => `${at}\t${age}\tF`),
    'table.csv': lines('"age","sex"', (age, at) => `"${at}",${age},"F"`),
    'pandas.csv': lines(',age', (age, at) => `${at - 1},${age}`),
    'repeated.csv': lines('x,age,x', (age) => `1,${age},2`),
  };
  const desk = new Desk({
    ...files,
    'stray.csv': lines('id,age', (age, at) => `${at},${age.replace('.', ',')}`),
  });
  for (const name in files) {
    assertNear(answer(desk, `mean ${name} --column age --bounds 20,90`), MEAN_AGE, 0.01, name);
    assert.equal(answer(desk, `count ${name}`), 3000, name);
  }
  desk.refuses('pate query mean stray.csv --column age --bounds 20,90 --epsilon 1', /line 2 has 3 cells/);
  desk.write({
    ...clinicFiles,
    'public.csv': table(
      ',age',
      open.map(([age], at) => [at, age]),
    ),
  });
  scores(desk, RUN);
  desk.write({
    'public.csv': table(
      'x,age,x',
      open.map(([age], at) => [at % 2, age, 1]),
    ),
  });
  scores(desk, RUN);
});

test('rows with no label are left out, and counted', () => {
  const desk = new Desk({
    ...clinicFiles,
    'private.csv': labelledTable([...secret, [44, 1, ''], [45, 1, 'NA']]),
  });
  assert.match(desk.run(RUN).stderr, /Left out 2 rows with no label, and kept 3,000/);
});

test('lists of answers do not turn other columns to decimal commas', () => {
  const ticked = (rows) =>
    rows.map(([age, ...rest], at) => [['"1,3"', 2, '"2,4"'][at % 3], Math.floor(age), ...rest]);
  const desk = new Desk({
    'private.csv': table('Q3,age,dose,label', ticked(secret)),
    'public.csv': table('Q3,age,dose', ticked(open)),
    'test.csv': table('Q3,age,dose,label', ticked(secret.slice(0, 500))),
  });
  for (const flags of ['', '--decimal point', '--decimal point --ignore Q3']) scores(desk, `${RUN} ${flags}`);
  assert.match(desk.bytes('pate-out/release/student.safetensors').toString('latin1'), /"high\\":8\.\d/);
});

test('labels in npy may be text', () => {
  const letters = secret.flatMap(([, , label]) => [...label.replace('ill', 'mál').padEnd(4, '\0')]);
  const numbers = (rows) =>
    npyOfRows(
      rows.map((row) => row.map(Number)),
      '<f8',
    );
  const desk = new Desk({
    'x.npy': numbers(unlabelled(secret)),
    'y.npy': Buffer.concat([
      npyHeader([3000], '<U4'),
      Buffer.from(Uint32Array.from(letters, (c) => c.codePointAt(0)).buffer),
    ]),
    'pool.npy': numbers(open),
  });
  const run = 'pate run --private x.npy --private-labels y.npy --public pool.npy --classes well,mál';
  assert.ok(desk.json(`${run} --test x.npy --test-labels y.npy`).test_accuracy > 0.95);
});

test('a file of another kind is named', () => {
  const desk = new Desk({
    ...clinicFiles,
    parquet: 'PAR1\x15\x04\x15\0',
    pdf: '%PDF-1.7\n',
    zip: 'PK\x03\x04\x14\0',
    list: '[1]',
  });
  for (const [name, cause] of Object.entries({ parquet: /Parquet.*CSV/, pdf: /PDF.*CSV/, zip: /zip file/ })) {
    desk.refuses(`pate query count ${name} --epsilon 1`, cause);
    desk.refuses(`pate run --private private.csv --public ${name} --classes well,ill`, cause);
  }
  desk.run(`printf 'PAR1,dose\\n1,2\\n' > short && pate query count short --epsilon 1`);
  desk.refuses(
    'pate run --private private.csv --schema list --classes well,ill',
    /a schema names each column/,
  );
  desk.refuses(
    'XDG_STATE_HOME=/proc/none pate query count private.csv --epsilon 1',
    /XDG_STATE_HOME.*--ledger/,
  );
});

test('labels whose ids are in another order than the rows’ are refused', () => {
  const labels = secret.map((row, at) => [at, row[2]]);
  const desk = new Desk({
    ...clinicFiles,
    x: table(
      'id,age,dose',
      unlabelled(secret).map((row, at) => [at, ...row]),
    ),
    y: table('id,label', labels),
    sorted: table('id,label', labels.toSorted()),
  });
  scores(desk, `pate run --private x --private-labels y ${POOL}`);
  desk.refuses(`pate run --private x --private-labels sorted ${POOL}`, /line 4, column "id": it differs/);
});

test('a last row of totals is known by other words, or by its sum', () => {
  const desk = new Desk({
    kept: table(
      'ward,cost',
      range(99).map((at) => [['A', 'B', 'All'][at % 3], 5]),
    ),
  });
  const mean = (file) => `pate query mean ${file} --column cost --bounds 0,2000 --epsilon 1`;
  for (const [word, cost] of [
    ['All', 7],
    ['Sum', 7],
    ['Total (n=300)', 7],
    ['', 1500],
  ]) {
    desk.write({ a: table('ward,cost', [...range(300).fill(['A', 5]), [word, cost]]) });
    desk.refuses(mean('a'), /line 302 looks like a row of totals/);
  }
  desk.run(mean('kept'));
});

test('conditions that contradict each other stop, and codes that are one number get a warning', () => {
  const desk = new Desk({
    a: table(
      'sex,code',
      range(100).map((at) => ['FM'[at % 2], at % 3 ? '250.1' : '250.10']),
    ),
  });
  desk.refuses('pate query count a --where sex=F --where sex=M --epsilon 1', /no row can have both/);
  assert.match(
    desk.run('pate query count a --where code=250.10 --epsilon 1').stderr,
    /matches "250\.10", "250\.1"/,
  );
});
