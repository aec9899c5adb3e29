import { signal } from '@preact/signals';
import type { Charged } from 'pate-wasm';

/** The runs on one data set. The page keeps their ledger, so that ending a worker forgets no charge. */
export class Spending {
  readonly summary = signal<Charged | null>(null);
  /** True once a run has given up its guarantee. */
  readonly voided = signal(false);

  /** `charge` adds a run to the ledger so far. The run may go on once this has resolved. */
  async record(charge: (ledger?: File) => Promise<Charged>) {
    const ledger = this.summary.value?.ledger;
    this.summary.value = await charge(ledger && new File([ledger], 'ledger.json'));
  }

  /** The last run stopped early, and cost less than it was charged. */
  amend(charged?: Charged) {
    if (charged) this.summary.value = charged;
  }
}
