import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from './axe.js';
import { button, draw, numberIn, useSite } from './support.js';

const open = useSite();

// A zigzag, which is like no digit.
const SECRET = [
  [0.1, 0.15],
  [0.3, 0.85],
  [0.5, 0.15],
  [0.7, 0.85],
  [0.9, 0.15],
];

test('the attacks work on an ordinary model', async (t) => {
  const page = await open(t);
  await button(page.locator('#inversion'), 'Clear').click();
  await draw(page, page.locator('#inversion'), SECRET);
  // Each has a worker of its own, so they run side by side.
  await button(page, 'Hide it and attack').click();
  await button(page, 'Train and attack').click();

  await t.test('inversion redraws the secret from it, and not from the private ones', async () => {
    const correlation = (subject) =>
      numberIn(page.getByTestId(`recovered-${subject}`).getByText('correlation'));
    const plain = await correlation('plain');
    assert.ok(plain > 0.5, `${plain}`);
    for (const subject of ['gradient', 'student'])
      assert.ok((await correlation(subject)) < plain - 0.1, subject);
  });

  await t.test('membership beats guessing on it, and stays under the limit on the private ones', async () => {
    const area = (name) =>
      numberIn(page.locator('#membership').getByRole('row', { name }).getByRole('cell').nth(1));
    assert.ok((await area('Ordinary model')) > 0.57);
    const limit = await area('Limit at ε = 1');
    assert.equal(limit, 0.7311);
    for (const name of ['Noisy gradients', 'PATE student']) assert.ok((await area(name)) < limit, name);
  });

  await assertAccessible(page, '#attacks');
});
