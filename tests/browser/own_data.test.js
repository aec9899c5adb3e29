import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from './axe.js';
import { button, download, figure, numberIn, shows, slide, useSite } from './support.js';

const open = useSite();

const MARKUP = '<img src=x onerror=alert(1)>';
const CLASSES = ['<b>ill</b>', '<script>alert(2)</script>'];

/** The label follows the age. Each person has two rows. */
function register(first, count) {
  const row = (number) => {
    const age = 20 + ((number * 37) % 60);
    return [`person-${number >> 1}`, age, (number * 7919) % 1009, CLASSES[age > 50 ? 0 : 1]].join();
  };
  const rows = Array.from({ length: count }, (_, at) => row(first + at));
  return [`who,age,<i>dose</i>,${MARKUP}`, ...rows].join('\n');
}

const choose = (scope, label, name, text) =>
  scope.getByLabel(label).setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

async function drop(page, target, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

test('the sample table trains a model', async (t) => {
  const page = await open(t);
  const card = page.locator('#table');
  await button(card, 'Use a sample table').click();
  await slide(card, 'Privacy loss ε', '2');
  await shows(page.getByTestId('plain-words'), /Moderate privacy.* at most 88.1%/);
  await button(card, 'Train on this table').click();
  assert.ok((await numberIn(figure(card, 'test table'))) > (await numberIn(figure(card, 'commonest'))) + 15);
  const stated = JSON.parse(await download(page, card, 'privacy.json'));
  assert.deepEqual([stated.epsilon, stated.unit, stated.private], [2, 'record', true]);

  await button(page, 'Use sample votes').click();
  await shows(page.locator('#votes'), /answering all 200 queries/);
  await card.getByText('More options').click();
  await assertAccessible(page, '#own');
});

// useSite() also fails each test on any request that is not a plain GET of one of the site's files.
test('a table of one’s own', async (t) => {
  const page = await open(t);
  const card = page.locator('#table');
  const dialogs = [];
  page.on('dialog', (dialog) => dialogs.push(dialog.message()) && dialog.dismiss());

  await drop(page, card.getByText('Private table', { exact: true }), '<u>ward.csv', register(0, 3000));
  await choose(card, /^Public table/, 'public.csv', register(5000, 400));

  await card.getByLabel('Label column').selectOption(MARKUP);

  await t.test('its classes are never filled in', async () => {
    assert.equal(await card.getByLabel('Classes').inputValue(), '');
    await shows(card, /Now type the classes/);
  });

  await t.test('a label outside the classes stops the run before anything is spent', async () => {
    await card.getByLabel('Classes').fill(`${CLASSES[0]}, well`);
    await button(card, 'Train on this table').click();
    await shows(card.getByRole('alert'), /<u>ward.csv: line 2/);
    await shows(card.getByRole('alert'), /“Drop rows with other labels”/);
    assert.equal(await card.getByTestId('running-total').count(), 0);
  });

  await t.test('it trains with the network cut off', async () => {
    await choose(card, /^Test table/, 'test.csv', register(7000, 200));
    const requests = [];
    page.context().on('request', (request) => requests.push(request.url()));
    await page.context().setOffline(true);
    await card.getByLabel('Classes').fill(CLASSES.join());
    await card.getByLabel('Person column').selectOption('who');
    await button(card, 'Train on this table').click();
    await shows(card.getByTestId('guarantee'), /for each person/);
    assert.ok((await numberIn(figure(card, 'test table'))) > 85);
    assert.deepEqual(requests, []);
    await page.context().setOffline(false);
    assert.equal(
      String(await download(page, card, 'labels.csv'))
        .trim()
        .split('\n').length,
      401,
    );
  });

  await t.test('markup stays text, in the page and in the report', async () => {
    await card.getByText('The full report').click();
    const report = card.frameLocator('iframe').locator('body');
    await shows(report, /<script>alert\(2\)<\/script>/);
    assert.equal(await report.locator('script, img[src=x]').count(), 0);
    assert.equal(await card.locator('u, i, img, script').count(), 0);
    assert.deepEqual(dialogs, []);
  });

  await t.test('nothing is kept, or put in the URL', async () => {
    assert.equal(new URL(page.url()).search, '');
    assert.deepEqual(await page.context().storageState({ indexedDB: true }), { cookies: [], origins: [] });
  });

  await t.test('a schema stands in for public rows', async () => {
    await choose(card, /^Public table/, 'schema.json', '{"age": {"range": [18, 90]}}');
    await button(card, 'Train on this table').click();
    await shows(card.getByTestId('running-total'), /2 runs.*ε\s=\s2, δ\s=\s0.00002 for each person/);
    await shows(card, /no public rows/);
  });
});

test('a votes file is priced', async (t) => {
  const page = await open(t);
  const card = page.locator('#votes');
  await choose(card, /^Votes file/, 'votes.csv', '90,10\n'.repeat(3));
  await card.getByLabel('Classes').fill('2');
  await card.getByLabel('Mechanism').selectOption('laplace');
  await card.getByLabel('Noise scale b').fill('4');
  await button(card, 'Analyse the votes').click();
  assert.equal(await numberIn(figure(card, 'The guarantee')), 1.5); // three labels at 2 / 4 each

  await card.getByLabel('Noise scale b').fill('lots');
  assert.equal(await card.locator('.figures').count(), 0);
  await button(card, 'Analyse the votes').click();
  await shows(card.getByRole('alert'), /scale must be a finite number/);
});

test('the core’s warnings reach the page, in its language and by its names for the fields', async (t) => {
  const page = await open(t, { query: '?lang=zh' });
  const card = page.locator('#table');
  await choose(card, /^私有表格/, 'ward.csv', `${register(0, 3000)}\nstray,50,1,neither`);
  await choose(card, /^公开表格/, 'public.csv', register(5000, 400));
  await card.getByLabel('标签列', { exact: true }).selectOption(MARKUP);
  await card.getByLabel('类别', { exact: true }).fill(CLASSES.join());
  await card.getByLabel('个人标识列').selectOption('who');
  await card.locator('summary').first().click();
  await card.getByRole('switch').check();
  await card.locator('.primary').click();
  await shows(
    card.locator('.notice.warning').last(),
    /^有 1 行的标签不在「类别」之中，已丢弃；保留了 3,000 行。$/,
  );
});

test('a check stops a run, which then costs its count alone, and the visitor can go past it', async (t) => {
  const page = await open(t);
  const card = page.locator('#table');
  await choose(card, /^Private table/, 'ward.csv', register(0, 12).replace('who', 'patient_id'));
  await choose(card, /^Public table/, 'public.csv', register(5000, 400));
  await card.getByLabel('Label column').selectOption(MARKUP);
  await card.getByLabel('Classes').fill(CLASSES.join());
  await card.locator('.primary').click();
  await shows(card.getByRole('alert'), /looks like a person's id.*Go on anyway/);
  await card.getByRole('button', { name: 'Go on anyway' }).click();
  await shows(card.getByRole('alert'), /would swamp.*Only the count was paid for/);
  await shows(card, /ε = 0\.1\d+/);
  await card.getByRole('button', { name: 'Go on anyway' }).click();
  await shows(card, /student\.safetensors/);
});
