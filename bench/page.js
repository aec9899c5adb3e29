// Measures the built page in Chromium: npm run bench:page [-- RUNS]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { button, launchChromium, numberIn, root, serve, slide } from '../tests/browser/support.js';
import { raceTensorFlow } from './page_teacher.js';

const RUNS = Number(process.argv[2] ?? 5);

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const report = (name, value, target = '') =>
  console.log(`${name.padEnd(44)}${value.padStart(28)}   ${target}`);

/** As a host that gzips would send it. The data files are gzipped already. */
function compressedSize(path) {
  const content = readFileSync(join(root, 'build/site', path || 'index.html'));
  return path.endsWith('.bin') ? content.length : gzipSync(content).length;
}

// Chromium reports only the tasks that take 50 ms or more.
function watchLongTasks() {
  window.longestTask = 0;
  new PerformanceObserver((tasks) => {
    window.longestTask = Math.max(window.longestTask, ...tasks.getEntries().map(({ duration }) => duration));
  }).observe({ type: 'longtask', buffered: true });
}

/** Opens the page with nothing cached, waits for the first chapter, and then runs `use`. */
async function visit(browser, site, use) {
  const context = await browser.newContext({ locale: 'en' });
  context.setDefaultTimeout(300_000);
  const paths = new Set();
  context.on('request', (request) => paths.add(request.url().slice(site.url.length)));
  await context.addInitScript(watchLongTasks);
  const page = await context.newPage();
  await page.waitForTimeout(1000); // until the browser has ended the last visit's process and started this one's
  await page.goto(site.url);
  await page.locator('#clinic .sum').waitFor();
  await page.locator('#costs .figures').waitFor();
  const found = await use(page);
  const longestTask = await page.evaluate(() => window.longestTask);
  await context.close();
  return { ...found, longestTask, bytes: [...paths].reduce((sum, path) => sum + compressedSize(path), 0) };
}

/** From the click until `result` is there, by the page's own clock. */
const secondsUntil = (control, result) =>
  control.evaluate(
    (pressed, selector) =>
      new Promise((resolve) => {
        const start = performance.now();
        new MutationObserver((_, watcher) => {
          if (!document.querySelector(selector)) return;
          watcher.disconnect();
          resolve((performance.now() - start) / 1000);
        }).observe(document.body, { childList: true, subtree: true });
        pressed.click();
      }),
    result,
  );

const job = (testId) => async (page) => ({
  seconds: await secondsUntil(page.getByTestId(testId), '[data-testid=student-accuracy]'),
  accuracy: await numberIn(page.getByTestId('student-accuracy')),
});

async function playWithTheRest(page) {
  for (const name of ['clinic', 'coins', 'band', 'laplace', 'noisyMax', 'toyPate']) {
    await page.locator(`#${name}`).scrollIntoViewIfNeeded();
    if (name === 'clinic') await page.locator('#clinic').getByRole('switch').check();
    await slide(page.locator(`#${name}`), 'Privacy loss ε', '0.1');
  }
  await page.locator('#costs').scrollIntoViewIfNeeded();
  await slide(page.locator('#costs'), 'Labels', '10');
  await button(page, 'Use a sample table').click();
  await page.locator('#table .primary[aria-disabled=false]').waitFor();
  const seconds = {
    'Sample table': await secondsUntil(button(page, 'Train on this table'), '#table .release'),
    'Inversion attack': await secondsUntil(
      button(page, 'Hide it and attack'),
      '[data-testid=recovered-student] canvas',
    ),
    'Membership attack': await secondsUntil(button(page, 'Train and attack'), '#membership table'),
  };
  await button(page, 'Switch to dark colours').click();
  await button(page, '中文').click();
  await page.getByText('实验室').waitFor();
  return { seconds };
}

function spread(runs, name, places, unit) {
  const values = runs.map((run) => run[name]);
  const [middle, low, high] = [median(values), Math.min(...values), Math.max(...values)].map((value) =>
    value.toFixed(places),
  );
  return `${middle}${unit} (${low} to ${high})`;
}

const [site, browser] = await Promise.all([serve(), launchChromium()]);
try {
  console.log(
    `Chromium ${browser.version()}; medians and ranges of ${RUNS} runs, each with nothing cached\n`,
  );
  const visits = [await visit(browser, site, () => ({}))];
  report('Download before the first chapter works', `${(visits[0].bytes / 1e3).toFixed(0)} kB`, 'under 400');

  for (const [name, testId, targets] of [
    ['Reduced lab', 'train', ['under 3', 'under 4', 'at least 97.5']],
    ['Full job', 'train-full', ['', 'under 10', 'at least 98.5']],
  ]) {
    const runs = [];
    while (runs.length < RUNS) runs.push(await visit(browser, site, job(testId)));
    report(`${name}: download, the page included`, `${(runs[0].bytes / 1e6).toFixed(3)} MB`, targets[0]);
    report(`${name}: click to accuracy`, spread(runs, 'seconds', 2, ' s'), targets[1]);
    report(`${name}: accuracy`, spread(runs, 'accuracy', 1, '%'), targets[2]);
    visits.push(...runs);
  }

  visits.push(await visit(browser, site, playWithTheRest));
  for (const [name, seconds] of Object.entries(visits.at(-1).seconds))
    report(`${name} (one run)`, `${seconds.toFixed(2)} s`);
  const longest = Math.max(...visits.map(({ longestTask }) => longestTask));
  report(
    'Longest main-thread task in all of that',
    longest ? `${longest.toFixed(0)} ms` : 'under 50 ms',
    'at most 100',
  );

  const races = await raceTensorFlow(browser, RUNS);
  report('Classic teacher, ours: train and vote', spread(races, 'ours', 3, ' s'));
  report('Classic teacher, TensorFlow.js: train', spread(races, 'train', 3, ' s'));
  report('Classic teacher, TensorFlow.js: vote', spread(races, 'vote', 3, ' s'));
  report('Times as fast as TensorFlow.js', spread(races, 'ratio', 1, ''), 'at least 5');
} finally {
  await Promise.all([browser.close(), site.close()]);
}
