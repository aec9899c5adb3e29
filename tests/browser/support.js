// Serves the built site and drives it in the machine's own browsers.
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { preview } from 'vite';

export const root = join(import.meta.dirname, '../..');

/** The program that the environment variable names, or else the first of `names` on the PATH. */
export function findProgram(variable, names) {
  const candidates = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env[variable] ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return found;
}

/** A plain static host: under a sub-path, and with no special headers. */
export async function serve(folder = join(root, 'build/site')) {
  if (!existsSync(folder)) throw new Error('Run "make site" first.');
  const server = await preview({
    configFile: false,
    appType: 'mpa',
    base: '/some/folder/',
    logLevel: 'silent',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0, cors: false },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

export const launchChromium = () =>
  chromium.launch({ executablePath: findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']) });

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

/** The first number in an element's text. */
export async function numberIn(locator) {
  const [digits] = (await locator.textContent()).match(/−?\d[\d,]*(\.\d+)?/);
  return Number(digits.replace('−', '-').replaceAll(',', ''));
}

/** The large number above this caption. */
export const figure = (scope, caption) => scope.locator('.figures div', { hasText: caption }).locator('dd');

export async function download(page, scope, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), scope.getByRole('link', { name }).click()]);
  return readFileSync(await file.path());
}

/** One stroke through points that are given as shares of the box. Both browser drivers have such a mouse. */
export async function stroke(mouse, box, points) {
  for (const [index, [x, y]] of points.entries()) {
    await mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: 2 });
    if (index === 0) await mouse.down();
  }
  await mouse.up();
}

export const SEVEN = [[0.25, 0.22], [0.72, 0.22], [0.45, 0.85]];

export async function draw(page, scope, points) {
  const pad = scope.getByRole('application');
  await pad.hover();
  await stroke(page.mouse, await pad.boundingBox(), points);
}
