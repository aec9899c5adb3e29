import type { PateEvent } from 'pate-wasm';
import coreUrl from 'pate-wasm/pate.wasm?url';
import { download } from './download.ts';
import { namedError } from './errors.ts';
import type { Binding, Call, Reply, RequestOf, ResultOf } from './messages.ts';

async function compileCore() {
  const bytes = await (await download(coreUrl)).arrayBuffer();
  try {
    return await WebAssembly.compile(bytes);
  } catch {
    // Some hosts answer a missing file with a page of their own.
    const isModule = new TextDecoder().decode(bytes.slice(0, 4)) === '\0asm';
    throw namedError(isModule ? 'UnsupportedError' : 'DownloadError');
  }
}

// Compiled once for all workers. A failure is forgotten, so that trying again downloads again.
let compiled: Promise<WebAssembly.Module> | undefined;
const compiledCore = () =>
  (compiled ??= compileCore().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  }));

interface Pending {
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
  onEvent?: (event: PateEvent) => void;
}

/** The core in a worker of its own, which starts at the first call. */
export class Engine {
  #worker?: Worker;
  #pending = new Map<number, Pending>();
  #calls = 0;

  call<Name extends Binding>(binding: Name, request: RequestOf<Name>, onEvent?: Pending['onEvent']) {
    const worker = (this.#worker ??= this.#start());
    const id = this.#calls++;
    return new Promise<ResultOf<Name>>((resolve, reject) => {
      this.#pending.set(id, { resolve, reject, onEvent });
      compiledCore().then(
        (core) => worker.postMessage({ id, core, binding, request } satisfies Call),
        (error: unknown) => this.stop(error),
      );
    });
  }

  /** Ends the worker and all that it holds. Calls under way fail with `reason`. */
  stop(reason?: unknown) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }

  #start() {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = () => this.stop(namedError('DownloadError'));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const pending = this.#pending.get(data.id);
      if ('event' in data) {
        pending?.onEvent?.(data.event);
        return;
      }
      this.#pending.delete(data.id);
      if ('result' in data) pending?.resolve(data.result as never);
      else pending?.reject(namedError(data.error.name, data.error.message));
    };
    return worker;
  }
}

/** For calls that take a moment and leave no state. Slow work has engines of its own, so these never wait on it. */
export const quick = new Engine();
