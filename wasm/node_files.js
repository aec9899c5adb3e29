/* eslint-disable no-unused-vars -- startup.js calls it */
// A browser's bundler cannot resolve Node's modules, so this one's name is kept from it.
async function readLocalFile(place) {
  const name = 'node:fs/promises';
  const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
  return readFile(place.startsWith('file:') ? new URL(place) : place);
}
