import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Desk } from './support/desk.js';

const desk = new Desk();
// On one thread the keys are drawn in one order, so the noise repeats.
const resultOf = (line) => desk.json(`pate audit ${line} --threads 1`);

test('mechanisms gives each claim and a lower bound below it', () => {
  const { mechanisms } = resultOf('mechanisms --epsilon 2 --delta 0.01 --trials 20000');
  assert.equal(mechanisms.length, 10);
  for (const { name, claimed_epsilon: claim, lower_bound: bound } of mechanisms) {
    assert.ok(Math.abs(claim - 2) < 1e-4, `${name} claims ${claim}`);
    assert.ok(bound > 0.5 && bound <= claim, `${name} has the bound ${bound}`);
  }
});

test('mechanisms fails, and names the mechanism, when a bound passes its claim', () => {
  const { stdout, stderr } = desk.run(
    'pate audit mechanisms --trials 10000 --fault half-noise --threads 1',
    1,
  );
  assert.match(stderr, /passes the claim for Laplace count/);
  assert.doesNotMatch(stdout, /No lower bound passes/);
});

test("membership finds the ordinary model's training images, and stays under the bound otherwise", () => {
  const { plain, gradient, student, bound } = resultOf('membership --members 500');
  assert.ok(plain.auc > 0.6, `ordinary AUC ${plain.auc}`);
  assert.ok(Math.abs(bound.auc - Math.E / (1 + Math.E)) < 1e-4);
  for (const model of [gradient, student]) {
    assert.ok(model.auc < bound.auc, `private AUC ${model.auc}`);
    assert.deepEqual([model.roc.at(0), model.roc.at(-1)].flat(), [0, 0, 1, 1]);
  }
});

test('inversion catches the ordinary model and the control, and writes a new PNG', () => {
  desk.write({ 'inversion.png': 'earlier' });
  const { plain, control, gradient, student, png } = resultOf('inversion --records 2000 --runs 2');
  assert.ok(plain.correlation > 0.6, `ordinary correlation ${plain.correlation}`);
  for (const model of [plain, control]) assert.ok(model.lineup_rank < 8, `rank ${model.lineup_rank}`);
  for (const model of [gradient, student]) assert.ok(model.correlation < 0.7, `${model.correlation}`);

  assert.equal(desk.text('inversion.png'), 'earlier');
  const bytes = desk.bytes(png);
  assert.equal(bytes.toString('latin1', 1, 4), 'PNG');
  const tiles = (offset) => (bytes.readUInt32BE(offset) - 10) / 150;
  assert.deepEqual([tiles(16), tiles(20)], [5, 2]);
});

test('bad arguments are refused by name', () => {
  desk.write({ 'taken.png': '' });
  desk.refuses('pate audit mechanisms --fault loud', /loud/);
  desk.refuses('pate audit membership --members 20001', /members/);
  desk.refuses('pate audit membership --dataset nowhere', /--dataset/);
  desk.refuses('pate audit inversion --out taken.png', /already exists/);
});
