import { proxy, type Remote, wrap } from 'comlink';
import type { PateEvent } from 'pate-wasm';
import { compiled } from './compile.ts';
import { namedError } from './errors.ts';
import type { Binding, Builds, Reply, RequestOf, ResultOf } from './messages.ts';
import type { Answer } from './worker.ts';

/** The core in a worker of its own, which starts at the first call. */
export class Engine<Build extends keyof Builds> {
  #running?: { worker: Worker; answer: Remote<Answer> };
  /** A worker that has ended never answers, so its calls are failed from here. */
  #waiting = new Set<(reason: unknown) => void>();

  constructor(private readonly build: Build) {}

  async call<Name extends Binding & keyof Builds[Build]>(
    binding: Name,
    request: RequestOf<Name>,
    onEvent?: (event: PateEvent) => void,
  ) {
    const { answer } = this.#start();
    const reply = await new Promise<Reply>((resolve, reject) => {
      this.#waiting.add(reject);
      compiled(this.build)
        .then((core) => answer({ build: this.build, core, binding, request }, onEvent && proxy(onEvent)))
        .then(resolve, (error: unknown) => this.stop(error))
        .finally(() => this.#waiting.delete(reject));
    });
    if (reply.failure) throw Object.assign(new Error(), reply.failure);
    return reply.result as ResultOf<Name>;
  }

  /** Fetches the core while the caller fetches its data. The next call reports a failure. */
  warmUp() {
    this.#start();
    compiled(this.build).catch(() => undefined);
  }

  /** Ends the worker and all that it holds. Calls under way fail with `reason`. */
  stop(reason?: unknown) {
    this.#running?.worker.terminate();
    this.#running = undefined;
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
  }

  #start() {
    if (this.#running) return this.#running;
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = () => this.stop(namedError('DownloadError'));
    return (this.#running = { worker, answer: wrap<Answer>(worker) });
  }
}

/** For calls that take a moment and leave no state. Slow work has engines of its own, so these never wait on it. */
export const quick = new Engine('lessons');
