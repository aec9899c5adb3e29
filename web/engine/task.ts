import { signal } from '@preact/signals';
import type { Inversion, Pate, PateEvent, Prepared } from 'pate-wasm';
import { Engine } from './engine.ts';
import { asError } from './errors.ts';
import type { RequestOf } from './messages.ts';
import type { Spending } from './spending.ts';

export type StageName = Extract<PateEvent, { type: 'progress' }>['stage'] | 'download';

/** Slow work that the visitor starts, watches and may cancel. */
export class Task {
  /** Null when nothing is running. */
  readonly progress = signal<{ stage: StageName; fraction: number } | null>(null);
  readonly failure = signal<Error | null>(null);
  readonly remarks = signal<Extract<PateEvent, { text: string }>[]>([]);

  #engine = new Engine('whole');
  #abort = new AbortController();

  /** `onLoss` is called when the worker is ended, and what it held with it. */
  constructor(private readonly hooks: { onLoss?: () => void } = {}) {}

  get running() {
    return this.progress.value !== null;
  }

  async run(firstStage: StageName, work: (signal: AbortSignal) => Promise<void>) {
    if (this.running) return;
    this.#abort = new AbortController();
    this.progress.value = { stage: firstStage, fraction: 0 };
    this.#engine.warmUp();
    await this.attempt(() => work(this.#abort.signal));
    this.progress.value = null;
  }

  /** For a step too short to show progress. */
  async attempt(work: () => Promise<void>) {
    this.failure.value = null;
    try {
      await work();
    } catch (thrown) {
      const error = asError(thrown);
      this.failure.value = error;
      // The core refuses cleanly. After anything else its state cannot be trusted.
      if (error.name !== 'InputError' && error.name !== 'BudgetError') this.#end(error);
    }
  }

  call<Name extends keyof Pate>(
    binding: Name,
    request: RequestOf<Name>,
    onFinding?: (finding: Inversion) => void,
    spending?: Spending,
  ) {
    return this.#engine.call(binding, request, (event) => {
      if (event.type === 'progress') this.progress.value = event;
      else if (event.type === 'inversion') onFinding?.(event.finding);
      else if (event.type === 'amend') spending?.amend(event.charged);
      else if (event.type !== 'charge') this.remarks.value = [...this.remarks.value, event];
    });
  }

  /** Charges a prepared job, waits until the ledger is kept, and only then executes it. */
  async spend<Result>({ ticket }: Prepared<Result>, spending: Spending) {
    await spending.record((ledger) => this.call('charge', { ticket, ledger }));
    return (await this.call('execute', { ticket }, undefined, spending)) as Result;
  }

  // The core does not yield, and a flag in shared memory would need special headers, so the worker is ended.
  cancel() {
    this.#end(new DOMException('', 'AbortError'));
  }

  #end(reason: Error) {
    this.#abort.abort(reason);
    this.#engine.stop(reason);
    this.hooks.onLoss?.();
  }
}
