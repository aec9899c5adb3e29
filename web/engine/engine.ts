import type { PateEvent } from 'pate-wasm';
import { compiled } from './compile.ts';
import { namedError } from './errors.ts';
import type { Binding, Builds, Call, Reply, RequestOf, ResultOf } from './messages.ts';

interface Pending {
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
  onEvent?: (event: PateEvent) => void;
}

/** The core in a worker of its own, which starts at the first call. */
export class Engine<Build extends keyof Builds> {
  #worker?: Worker;
  #pending = new Map<number, Pending>();
  #calls = 0;

  constructor(private readonly build: Build) {}

  call<Name extends Binding & keyof Builds[Build]>(
    binding: Name,
    request: RequestOf<Name>,
    onEvent?: Pending['onEvent'],
  ) {
    const worker = (this.#worker ??= this.#start());
    const id = this.#calls++;
    return new Promise<ResultOf<Name>>((resolve, reject) => {
      this.#pending.set(id, { resolve, reject, onEvent });
      compiled(this.build).then(
        (core) => worker.postMessage({ id, build: this.build, core, binding, request } satisfies Call),
        (error: unknown) => this.stop(error),
      );
    });
  }

  /** Fetches the core while the caller fetches its data. The next call reports a failure. */
  warmUp() {
    this.#worker ??= this.#start();
    compiled(this.build).catch(() => undefined);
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
export const quick = new Engine('lessons');
