import lessonsUrl from 'pate-lessons/lessons.wasm?url';
import wholeUrl from 'pate-wasm/pate.wasm?url';
import { download } from './download.ts';
import { namedError } from './errors.ts';
import type { Builds } from './messages.ts';

async function compile(url: string) {
  const bytes = await (await download(url)).arrayBuffer();
  try {
    return await WebAssembly.compile(bytes);
  } catch {
    // Some hosts answer a missing file with a page of their own.
    const isModule = new TextDecoder().decode(bytes.slice(0, 4)) === '\0asm';
    throw namedError(isModule ? 'UnsupportedError' : 'DownloadError');
  }
}

const modules: Partial<Record<keyof Builds, Promise<WebAssembly.Module>>> = {};

/** Compiles once for all workers. A failure is forgotten, so that trying again downloads again. */
export const compiled = (build: keyof Builds) =>
  (modules[build] ??= compile({ whole: wholeUrl, lessons: lessonsUrl }[build]).catch((error: unknown) => {
    modules[build] = undefined;
    throw error;
  }));
