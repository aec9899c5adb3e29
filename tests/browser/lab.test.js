import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertAccessible } from './axe.js';
import { button, download, draw, numberIn, root, SEVEN, shows, slide, useSite } from './support.js';

const open = useSite();
const command = process.env.PATE ?? join(root, 'build/bin/pate');

const statedIn = async (page) => JSON.parse(await download(page, page.locator('#lab'), 'privacy.json'));
const askAbout = (page, row) => button(page, `Ask about public image ${row}`).click();
const idle = (page) => page.locator('[data-testid=train][aria-disabled=false]').waitFor();

async function press(page, name) {
  await button(page, name).click();
  await idle(page);
}

async function freshTeachers(page) {
  await press(page, 'Train fresh teachers');
  await shows(page.getByTestId('budget'), /on 0 queries/);
}

test('one button trains a private student', async (t) => {
  const page = await open(t);
  await page.getByTestId('train').click();
  assert.ok((await numberIn(page.getByTestId('student-accuracy'))) >= 97.5);
  await shows(page.getByTestId('guarantee'), /ε\s=\s1, δ\s=\s0.00001 for each record.* 73.2%/);

  await t.test('which reads a drawn digit', async () => {
    await draw(page, page.locator('#reader'), SEVEN);
    await shows(page.getByTestId('reading'), /reads 7/);
  });

  await t.test('and one drawn by keyboard', async () => {
    await button(page.locator('#reader'), 'Clear').click();
    await page.locator('#reader').getByRole('application').focus();
    for (const key of ['Space', ...Array(6).fill('ArrowUp'), 'Space']) await page.keyboard.press(key);
    await shows(page.getByTestId('reading'), /reads 1/);
  });

  await t.test('whose teachers take no more questions', async () => {
    await shows(page.getByTestId('budget'), /The budget is gone/);
    await askAbout(page, 0);
    await shows(page.locator('#by-hand').getByRole('alert'), /did not answer/);
  });

  await t.test(
    'whose files the command reads',
    { skip: !existsSync(command) && 'the command is not built' },
    async (t) => {
      const folder = mkdtempSync(join(tmpdir(), 'pate-'));
      t.after(() => rmSync(folder, { recursive: true }));
      for (const name of ['labels.csv', 'privacy.json', 'student.safetensors']) {
        writeFileSync(join(folder, name), await download(page, page.locator('#lab'), name));
      }
      const pate = (...words) => execFileSync(command, words, { cwd: folder, encoding: 'utf8' });
      const labelsOf = (csv) =>
        csv
          .trim()
          .split('\n')
          .slice(1)
          .map((line) => line.split(',')[1]);
      pate('verify', 'privacy.json');
      const predicted = labelsOf(
        pate('predict', 'student.safetensors', join(root, '.deps/mnist/t10k-images-idx3-ubyte')),
      );
      const released = labelsOf(readFileSync(join(folder, 'labels.csv'), 'utf8'));
      assert.equal(released.length, 3000);
      // Processors round differently, which can tip a near tie.
      assert.ok(released.filter((label, row) => label !== predicted[row]).length <= 3);
    },
  );
});

test('labelling by hand', async (t) => {
  const page = await open(t);
  const [budget, answer] = [page.getByTestId('budget'), page.getByTestId('answer')];
  const curtain = page.getByRole('switch', { name: 'Look behind the curtain' });
  await slide(page.locator('#lab'), 'Privacy loss ε', '2');
  await slide(page.locator('#lab'), 'Teachers', '400');
  await freshTeachers(page);

  await t.test('a question costs once', async () => {
    const before = await numberIn(budget);
    await askAbout(page, 0);
    await shows(answer, /say 7/);
    const after = await numberIn(budget);
    assert.ok(after > before);
    await askAbout(page, 0);
    await shows(answer, /say 7\.\s+You asked this before/);
    assert.equal(await numberIn(budget), after);
  });

  await t.test('a drawing is a question too', async () => {
    await draw(page, page.locator('#by-hand'), [
      [0.5, 0.15],
      [0.5, 0.85],
    ]);
    await button(page, 'Ask').click();
    await shows(answer, /say 1/);
  });

  await t.test('looking at the votes keeps the guarantee', async () => {
    await curtain.check();
    await shows(page.getByTestId('raw-votes'), /Only the data’s holder/);
    const votes = await page
      .getByTestId('raw-votes')
      .locator('tbody tr')
      .first()
      .locator('td')
      .allInnerTexts();
    assert.equal(
      votes.reduce((sum, count) => sum + Number(count), 0),
      400,
    );
    await press(page, 'Train a student on my labels');
    const stated = await statedIn(page);
    assert.deepEqual([stated.private, stated.epsilon], [true, 2]);
  });

  await t.test('asking after that voids it', async () => {
    await askAbout(page, 1);
    await shows(page.locator('#by-hand').getByRole('alert'), /No guarantee/);
    await shows(page.locator('#lab-run'), /made before the guarantee was given up/);
    await press(page, 'Let the planner spend the rest');
    await shows(page.getByTestId('guarantee'), /No guarantee/);
    await shows(page.locator('.pipeline'), /No longer protected/);
    assert.equal((await statedIn(page)).private, false);
    await assertAccessible(page, '#lab');
  });

  await t.test('new teachers pay again, and do not undo what was seen', async () => {
    await freshTeachers(page);
    await shows(page.getByTestId('running-total'), /2 runs.*ε\s=\s4, δ\s=\s0.00002.*no longer holds/);
    assert.equal(await page.getByTestId('raw-votes').count(), 0);
    await askAbout(page, 2);
    await shows(page.locator('#by-hand').getByRole('alert'), /No guarantee/);
  });
});

test('the mechanism is the one that was chosen', async (t) => {
  const page = await open(t, { query: '?mechanism=laplace' });
  await page.getByTestId('train').click();
  assert.deepEqual(new Set((await statedIn(page)).charges.map(({ noise }) => noise)), new Set(['laplace']));

  // The noise is far larger than ten votes, so each question is declined about half of the time.
  await page.getByRole('radio', { name: 'Confident' }).check();
  await slide(page.locator('#lab'), 'Teachers', '10');
  await slide(page.locator('#lab'), 'Privacy loss ε', '0.1');
  await freshTeachers(page);
  await shows(page.locator('#lab-run'), /noise .* would swamp/);
  await press(page, 'Let the planner spend the rest');
  await page
    .locator('.history')
    .getByRole('button', { name: /declined/ })
    .first()
    .click();
  await shows(page.getByTestId('answer'), /declined/);
});

test('a cancelled run stays paid for, and all of MNIST runs after it', async (t) => {
  const page = await open(t);
  await page.getByTestId('train').click();
  // From within the page, or a fast machine would finish before the click arrived.
  await page.locator('#lab-run').evaluate(
    (card) =>
      new Promise((resolve) => {
        new MutationObserver((_, watcher) => {
          if (!card.querySelector('[data-testid=running-total]')) return;
          watcher.disconnect();
          resolve(card.querySelector('.progress button').click());
        }).observe(card, { childList: true, subtree: true });
      }),
  );
  await shows(page.locator('#lab').getByRole('alert'), /Cancelled/);
  assert.equal(await page.getByTestId('student-accuracy').count(), 0);

  await page.getByTestId('train-full').click();
  assert.ok((await numberIn(page.getByTestId('student-accuracy'))) >= 98.5);
  await shows(page.locator('.pipeline'), /60,000 private images/);
  assert.equal((await statedIn(page)).epsilon, 0.1);
  await shows(page.getByTestId('running-total'), /2 runs.*ε\s=\s1\.1, δ\s=\s0.00002/);
});
