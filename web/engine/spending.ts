import { signal } from '@preact/signals';
import type { Cost } from 'pate-wasm';
import { quick } from './engine.ts';

/** The runs on one data set. The page keeps the list, so that ending a worker forgets no charge. */
export class Spending {
  readonly summary = signal<{ runs: number; totals: Cost[] } | null>(null);
  /** True once a run has given up its guarantee. */
  readonly voided = signal(false);
  #costs: Cost[] = [];

  async charge(cost: Cost) {
    const costs = (this.#costs = [...this.#costs, cost]);
    this.summary.value = null; // no total is better than one that is too low
    this.summary.value = { runs: costs.length, totals: await quick.call('addUp', { costs }) };
  }
}
