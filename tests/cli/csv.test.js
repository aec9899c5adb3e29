import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { Desk } from './support/desk.js';
import { csv, TABLE, tableFiles, tables, without } from './support/samples.js';

const eachRow = (change) => (rows) => csv(rows.map((row) => Object.fromEntries(change(Object.entries(row)))));
const dates = (pattern) => (rows) => csv(rows).replace(/(\d{4})-(\d\d)-(\d\d)/g, pattern);
const withDecimalComma = (value) => (typeof value === 'number' ? String(value).replace('.', ',') : value);

const WAYS = {
  'semicolons and decimal commas': (rows) => csv(rows, { separator: ';', cell: withDecimalComma }),
  tabs: (rows) => csv(rows, { separator: '\t' }),
  'every cell quoted': (rows) => csv(rows, { cell: (value) => `"${value}"` }),
  'a byte-order mark and CRLF': (rows) => `\uFEFF${csv(rows, { ending: '\r\n' })}`,
  'CR alone': (rows) => csv(rows, { ending: '\r' }),
  'no last line ending': (rows) => csv(rows).trimEnd(),
  'blank lines': (rows) => `\n${csv(rows, { ending: '\n\n' })},,,,,\n`,
  'a title': (rows) => `Clinic visits, 2020 to 2023\n\n${csv(rows)}`,
  'a title as a spreadsheet pads it': (rows) => `Clinic visits,,,,,,\n${csv(rows)}`,
  'a separator line': (rows) => `sep=;\n${csv(rows, { separator: ';' })}`,
  'a comma at the end of each line': (rows) => csv(rows, { ending: ',\n' }),
  'stray spaces and capitals': (rows) =>
    csv(rows, { cell: (value) => ` ${String(value).toUpperCase()}\u00A0` }),
  'accents as combining marks': (rows) => csv(rows).normalize('NFD'),
  'columns in another order': eachRow((cells) => cells.reverse()),
  'NA for a missing cell': (rows) => csv(rows, { cell: (value) => value || 'NA' }),
  'dates with the day first': dates('$3.$2.$1'),
  'dates with the month first': dates('$2/$3/$1'),
  gzip: (rows) => gzipSync(csv(rows)),
};

function releaseOf(files, flags = '') {
  const desk = new Desk({ ...tableFiles, ...files });
  desk.run(`pate run ${TABLE} --method gradient --seed 1 --threads 1 --out out ${flags}`);
  return desk.list('out/release').map((name) => desk.bytes(`out/release/${name}`).toString('latin1'));
}
const expected = releaseOf({});
const assertSameRelease = (...given) =>
  assert.ok(releaseOf(...given).every((file, at) => file === expected[at]));

test('empty rows change no model', () => {
  const spaced = (rows) => csv(rows, { ending: '\n\n,,,,,\n' });
  assertSameRelease({ 'private.csv': spaced(tables.private) });
  assert.ok(
    releaseOf({ 'public.csv': spaced(without(tables.public, 'outcome')) }).at(-1) === expected.at(-1),
  );
});

for (const [way, save] of Object.entries(WAYS)) {
  test(`CSV with ${way} gives the same seeded release`, () => {
    const secret = { 'private.csv': save(tables.private) };
    assertSameRelease({ ...secret, 'public.csv': save(without(tables.public, 'outcome')) });
    if (!way.startsWith('dates')) assertSameRelease(secret);
  });
}

test('a private cell that could be read two ways is never settled by other private rows', () => {
  const dayFirst = { 'private.csv': WAYS['dates with the day first'](tables.private) };
  new Desk({ ...tableFiles, ...dayFirst }).refuses(
    `pate run ${TABLE}`,
    /line \d+, column "seen".*--date-order dmy/,
  );
  assertSameRelease(dayFirst, '--date-order dmy');

  const desk = new Desk({ 'pay.csv': 'who;pay\na;2,5\nb;1.500\n' });
  const mean = 'pate query mean pay.csv --column pay --bounds 0,2000 --epsilon 1000';
  desk.refuses(mean, /line 3, column "pay": "1.500" could be 1.5 or 1500.*--decimal/);
  assert.ok(Math.abs(desk.json(`${mean} --decimal comma`).value - 751) < 30);
});

test('a malformed file is refused with its line and the cause', () => {
  const desk = new Desk();
  for (const [content, cause] of [
    ['', /the file is empty/],
    ['a,b\n1,2\n3\n', /line 3 has 1 cell/],
    ['a,b\n"two\nlines",2\n1,2,3\n', /line 4 has 3 cells/],
    ['a,b\n1,"2\n3,4\n', /line 2: a quote is opened and never closed/],
    ['a,b\n1,"2\n3,4"\n', /line 2: a quote joins it to line 3/],
    ['a,b,c\n"1,1","2,3\n4,5,6\n7,8",9\n', /line 2: a quote joins it to line 4/],
    ['a,b\n1,2\n1,3\nTotal,5\n,\n', /line 4 looks like a row of totals/],
    ['a,A\n1,2\n', /line 1 names the column "a" twice/],
    [Buffer.from('a,b\n1,Zürich\n', 'latin1'), /line 2 is not UTF-8.*CSV UTF-8/],
    [Buffer.from('\uFEFFa,b\n1,2\n', 'utf16le'), /line 1 is not UTF-8/],
    ['PK\x03\x04\x14\0\0\0', /this is a zip file.*CSV UTF-8/],
  ]) {
    desk.write({ 'bad.csv': content });
    desk.refuses('pate query count bad.csv --where a=1 --epsilon 1', new RegExp(`bad.csv: ${cause.source}`));
  }
});

test('markup in names stays text in the report, and no name becomes a spreadsheet formula', () => {
  const renamed = (text) =>
    text
      .replace('age', '<script>age</script>')
      .replace(/,ill$/gm, ',=1+1')
      .replace(/,well$/gm, ',<img src=x>');
  const desk = new Desk(
    Object.fromEntries(Object.entries(tableFiles).map(([name, text]) => [name, renamed(text)])),
  );
  const classes = "'<img src=x>,=1+1'";
  desk.run(
    `pate run ${TABLE.replace('well,ill', classes)} --test test.csv --method pate --epsilon 8 --out out`,
  );
  const report = desk.text('out/private/report.html');
  assert.match(report, /&(lt|#60);img src=x/);
  assert.doesNotMatch(report, /<img src=x|<script>age/);

  desk.write({ 'survey.csv': `@who\n${'=1+1\n'.repeat(50)}` });
  desk.run(`pate survey randomize survey.csv --column @who --classes ${classes} > randomized.csv`);
  desk.run('pate predict out/release/student.safetensors test.csv > predicted.csv');
  for (const file of ['out/release/labels.csv', 'predicted.csv', 'randomized.csv']) {
    assert.match(desk.text(file), /'=1\+1/);
    assert.doesNotMatch(desk.text(file), /(^|,)"?[=@]/m);
  }
  assert.equal(
    desk.json(`pate survey estimate randomized.csv --column @who --classes ${classes}`).answers,
    50,
  );
});

test('a cell cannot steer the terminal through a message', () => {
  const desk = new Desk({ 'odd.csv': 'a\n\x1b[2J\u009B2J\n' });
  desk.refuses('pate survey randomize odd.csv --column a --classes 2', /the label "\?\[2J\?2J"/);
});
