import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, Desk } from './support/desk.js';

const desk = new Desk();

test('plan shows the method and its numbers, follows overrides, and spends nothing', () => {
  const line = 'pate plan --records 60000 --classes 10 --epsilon 0.1';
  const planned = desk.json(line);
  assert.deepEqual([planned.epsilon, planned.method, planned.warnings], [0.1, 'pate', []]);
  assert.ok(planned.teachers > planned.scale && planned.queries >= 10, JSON.stringify(planned));
  const [few, many] = [10, 40].map((queries) => desk.json(`${line} --teachers 77 --queries ${queries}`));
  assert.deepEqual([few.teachers, few.queries], [77, 10]);
  assertNear(many.scale / few.scale, 2, 0.01);
  assert.equal(desk.json(`${line} --public-rows 0`).method, 'gradient');
  assert.match(desk.run('pate plan --records 50 --classes 10 --method pate').stderr, /swamp.*would help/);
  assert.deepEqual(desk.list(), []);
});

test("plan gives the classic recipe's cost", () => {
  assertNear(desk.json('pate plan --records 60000 --classes 10 --recipe classic').epsilon, 1296.6, 0.05);
});

// With σ = 1 and sensitivity 1, the Gaussian curve has δ = Φ(-1/2) - e·Φ(-3/2) = 0.126937 at ε = 1, and
// δ = Φ(-3/2) - e²·Φ(-5/2) = 0.0209236 at ε = 2.
const charge = { purpose: 'votes', noise: 'gaussian', scale: 4, sensitivity: 2, count: 4 };
const honest = { format: 1, epsilon: 2.001, delta: 0.0209236, unit: 'record', method: 'pate', private: true };
function verifying(changes) {
  desk.write({ 'privacy.json': JSON.stringify({ ...honest, charges: [charge], ...changes }) });
  return 'pate verify privacy.json';
}

test('verify recomputes ε from the charges, and fails a file that claims less', () => {
  assertNear(desk.json(verifying({})).recomputed_epsilon, 2, 1e-4);
  const { stdout, stderr } = desk.run(verifying({ epsilon: 1.99 }), 1);
  assert.match(stderr, /claims ε = 1.99, but its charges cost ε = 2/);
  assert.doesNotMatch(stdout, /Guarantee/);
});

test('verify refuses a file that it cannot vouch for', () => {
  for (const [changes, cause] of [
    [{ format: 2 }, /format version/],
    [{ charges: [] }, /no charges/],
    [{ delta: 0 }, /delta/],
    [{ unit: 'household' }, /"household"/],
    [{ epsilon: '1' }, /"epsilon" must be a number/],
    [{ charges: [{ ...charge, count: -4 }] }, /"count"/],
    [{ charges: [{ ...charge, scale: 0 }] }, /"scale"/],
    [{ charges: [charge, { ...charge, noise: 'laplace' }] }, /mix/],
  ]) {
    desk.refuses(verifying(changes), cause);
  }
});

test("text in a stranger's privacy.json cannot steer the terminal", () => {
  const { stdout, stderr } = desk.run(verifying({ private: false, not_private_because: '\x1b[2Jfine' }), 1);
  assert.match(stderr, /not private/);
  assert.ok(!(stdout + stderr).includes('\x1b'));
});
