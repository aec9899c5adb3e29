// One set of files, good and bad, through the command and through the bindings. Run "make all site" first.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import '../entropy/entropy.js';
import createPate from '../../build/wasm/package/pate.js';
import { IMAGES, imageFiles } from '../cli/support/arrays.js';
import { assertNear, Desk, rowsOf } from '../cli/support/desk.js';
import { csv, patients, TABLE, tableFiles, tables, without } from '../cli/support/samples.js';

const pate = await createPate();
const lines = tableFiles['private.csv'].split('\n');
const files = {
  ...tableFiles,
  ...imageFiles,
  'coded.csv': csv(tables.private.map((row) => ({ ...row, smokes: row.smokes[0] }))),
  'shared.csv': csv(without(tables.private.slice(0, 200), 'outcome')),
  'short.csv': lines.with(40, 'P,31,70').join('\n'),
  'dead.csv': lines.with(9, lines[9].replace(/\w+$/, 'dead')).join('\n'),
  'dated.csv': lines.with(9, lines[9].replace(/\d{4}-\d\d-\d\d/, '01/02/2021')).join('\n'),
  'shouted.csv': tableFiles['private.csv'].toUpperCase().normalize('NFD'),
  'visits.csv': csv(patients(1500, 1, 3)),
  'gap.csv': lines.with(9, lines[9].replace(/\w+$/, '')).join('\n'),
  'totals.csv': lines.with(700, 'Total,,,,,,').join('\n'),
  'schema.json': '{"age": {"range": [20, 80]}}',
  'counts.csv': tables.public.map(({ outcome }) => (outcome === 'ill' ? '0,500\n' : '500,0\n')).join(''),
};
const file = (name, content = files[name]) => ({ name, bytes: Buffer.from(content) });
const camel = (flag) => flag.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

/** The request that says what these flags say. */
function requestOf(flags) {
  const request = {};
  for (const [, flag, value] of flags.matchAll(/--([\w-]+)(?: (?!--)(\S+))?/g)) {
    if (flag === 'other-labels') request.dropOtherLabels = true;
    else if (flag === 'recipe') request.classic = true;
    else if (value === undefined) request[camel(flag)] = true;
    else if (value in files) request[camel(flag)] = file(value);
    else request[camel(flag)] = ['epsilon', 'teachers', 'queries'].includes(flag) ? Number(value) : value;
  }
  return request;
}

/** A message as the command would spell it, without what depends on the noise. */
function asFlags({ pattern, arguments: given }) {
  const literal = (text) => text.replace(/[.*+?^$()|[\]\\]/g, '\\$&');
  let next = 0;
  return pattern.replace(/\{(@?)(\d*):?(.*?)\}|[^{]+/g, (text, isOption, place, rest) => {
    if (isOption) return `--${rest.replaceAll('_', '-').replace('=', ' ')}`;
    if (!text.startsWith('{')) return literal(text);
    const argument = given[place || next++];
    if (argument.pattern) return asFlags(argument);
    return typeof argument === 'string' && rest !== '@' ? `"?${literal(argument)}"?` : '.+';
  });
}

function throughBindings(flags) {
  const said = [];
  const onEvent = (event) => event.type === 'warning' && said.push(event.detail);
  try {
    return { said, result: pate.run({ ...requestOf(flags), onEvent }) };
  } catch (error) {
    return { said: [...said, error.detail], refusal: error.name };
  }
}

const swapped = (from, to) => TABLE.replace(from, to);
const VOTES = '--votes counts.csv --layout counts --public public.csv --label outcome --classes well,ill';

for (const [flags, expected] of [
  [`${TABLE} --test test.csv --epsilon 4`, []],
  [`${TABLE} --group-by name --epsilon 8 --teachers 60`, []],
  [`${swapped('private.csv', 'shouted.csv')} --test test.csv --epsilon 4`, []],
  [`${swapped('--public public.csv', '--schema schema.json')} --epsilon 4`, []],
  [`${IMAGES} --method gradient --epsilon 8`, []],
  [`${VOTES} --epsilon 8`, []],
  [swapped('private.csv', 'coded.csv'), ['column_lost']],
  [`${swapped('private.csv', 'coded.csv')} --allow lost-column`, ['column_mostly_lost']],
  [swapped('public.csv', 'shared.csv'), ['many_shared_rows']],
  [`${swapped('public.csv', 'shared.csv')} --allow overlap`, ['shared_rows']],
  [swapped('private.csv', 'visits.csv'), ['within']],
  [`${swapped('private.csv', 'visits.csv')} --per-record`, []],
  [swapped('private.csv', 'gap.csv'), ['rows_unlabelled']],
  [swapped('private.csv', 'totals.csv'), ['within']],
  [swapped('public.csv', 'test.csv'), ['public_has_labels']],
  [`${TABLE} --group-by smokes`, ['within']],
  [`${TABLE} --epsilon 0.001`, ['swamped']],
  [`${VOTES} --group-by name`, ['votes_not_grouped']],
  [`${swapped('private.csv', 'dead.csv')} --other-labels drop`, ['rows_dropped']],
  [`${swapped('well,ill', 'well,ilk')} --other-labels drop`, ['class_absent']],
  [`${TABLE} --ignore wieght`, ['ignored_unknown']],
  [swapped('private.csv', 'dead.csv'), ['within']],
  [swapped('private.csv', 'short.csv'), ['within']],
  [swapped('private.csv', 'dated.csv'), ['within']],
  [swapped('outcome', 'result'), ['within']],
  [`${TABLE} --group-by outcome`, ['label_is_person']],
  [`${TABLE} --schema schema.json`, ['option_excludes']],
  [`${TABLE} --baseline`, ['baseline_needs_test']],
  [`${TABLE} --queries 301`, ['queries_over_pool']],
  [`${TABLE} --epsilon 2000`, ['not_number_within']],
  [`${IMAGES} --recipe classic --epsilon 1`, ['classic_has_no_epsilon']],
  [`${VOTES} --method gradient`, ['needs_records']],
]) {
  test(`the command and the bindings agree on ${flags}`, () => {
    const desk = new Desk(files);
    const { said, result, refusal } = throughBindings(flags);
    const { status, stdout, stderr } = desk.run(`pate run ${flags} --json`, null);
    assert.equal(status, { InputError: 2, BudgetError: 3 }[refusal] ?? 0, stderr);
    assert.deepEqual(
      said.map(({ id }) => id),
      expected,
    );
    const told = stderr.split('\n').filter((line) => /^(Warning|pate): /.test(line));
    assert.equal(told.length, said.length, stderr);
    said.forEach((message, at) => assert.match(told[at], new RegExp(`^\\w+: ${asFlags(message)}\\.?$`)));
    if (refusal) return;

    const printed = JSON.parse(stdout);
    for (const key of ['epsilon', 'delta', 'unit', 'private'])
      assert.equal(result.guarantee[key], printed[key], key);
    assert.equal(result.plan.method, printed.method);
    assertNear(result.score?.accuracy ?? 0, printed.test_accuracy ?? 0, 0.06);

    // The noise differs, so the command's model is the one that both predict with.
    const model = `${printed.release}/student.safetensors`;
    const rows = flags.includes('pool.idx') ? 'test.idx' : 'shouted.csv';
    const found = pate.predict({ model: file(model, desk.bytes(model)), rows: file(rows) });
    for (const [row, label, confidence] of rowsOf(desk.run(`pate predict ${model} ${rows}`).stdout)) {
      assertNear(found.confidences[row], Number(confidence), 2e-4);
      if (confidence > 0.51) assert.equal(found.labels[row], label);
    }
  });
}

test('the bindings keep a run within a cap’s δ, and amend the ledger of one that stops at its count', () => {
  const charge = (flags) => {
    const { ticket } = pate.prepareRun(requestOf(flags));
    return { ticket, ...pate.charge({ ticket, cap: { epsilon: 5, delta: 1e-4 } }) };
  };
  const { ticket, totals } = charge(`${TABLE} --epsilon 0.25`);
  assert.deepEqual([totals[0].delta, pate.execute({ ticket }).guarantee.delta], [5e-6, 5e-6]);

  const events = [];
  const swamped = charge(`${TABLE} --epsilon 0.001`);
  assert.throws(
    () => pate.execute({ ticket: swamped.ticket, onEvent: (event) => events.push(event) }),
    /would swamp.*allow: 'noise'/,
  );
  const { cost, charged } = events.find(({ type }) => type === 'amend');
  assert.ok(cost.epsilon < 0.0005);
  assert.deepEqual(charged.totals, [cost]);
});
