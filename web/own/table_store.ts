// The state of a run on the visitor's own table.
import { batch, signal } from '@preact/signals';
import type { Method, Reading, Refusal } from 'pate-wasm';
import { SAMPLE_CLASSES, SAMPLE_LABEL, sampleTables } from '../data/samples.ts';
import type { ResultOf } from '../engine/messages.ts';
import { Spending } from '../engine/spending.ts';
import { Task } from '../engine/task.ts';
import { settings } from '../settings.ts';
import { checkIn } from '../text/core.ts';

/** More than the longest header that the core reads. */
const HEAD_BYTES = 4 << 20;

export type Role = 'private' | 'public' | 'test';

export const files = signal<Partial<Record<Role, File>>>({});
/** From the private file's header. Nothing else in that file may fill in the form. */
export const columns = signal<string[]>([]);

export const form = {
  label: signal(''),
  classes: signal(''),
  groupBy: signal(''),
  ignore: signal(''),
  delta: signal('0.00001'),
  method: signal<Method | 'auto'>('auto'),
  decimal: signal<NonNullable<Reading['decimal']> | ''>(''),
  dateOrder: signal<NonNullable<Reading['dateOrder']> | ''>(''),
  dropOtherLabels: signal(false),
};

export const outcome = signal<ResultOf<'run'> | null>(null);
export const spending = new Spending();
export const task = new Task();

/** The checks that the visitor has chosen to go past, for these files. */
const passed = new Set<string>();

async function readHeader(file?: File) {
  columns.value = [];
  if (file)
    columns.value = await task.call('columns', { table: new File([file.slice(0, HEAD_BYTES)], file.name) });
  // A choice of column is kept only if the new file has it too.
  for (const choice of [form.label, form.groupBy])
    if (!columns.value.includes(choice.value)) choice.value = '';
}

export async function chooseFile(role: Role, file?: File) {
  files.value = { ...files.value, [role]: file };
  passed.clear();
  task.failure.value = null;
  if (role === 'private') await task.attempt(() => readHeader(file));
}

let samples: ReturnType<typeof sampleTables> | undefined;
export const sampleInUse = () => (samples && files.value.private === samples.private ? samples : undefined);

export async function chooseSample() {
  const chosen = (samples ??= sampleTables());
  passed.clear();
  batch(() => {
    files.value = chosen;
    form.label.value = SAMPLE_LABEL;
    form.classes.value = SAMPLE_CLASSES;
    form.ignore.value = '';
  });
  await task.attempt(() => readHeader(chosen.private));
}

/** The first thing that the form still lacks. */
export function lacking() {
  if (!files.value.private) return 'private';
  if (!files.value.public) return 'public';
  if (!columns.value.includes(form.label.value)) return 'label';
  return form.classes.value.trim() === '' ? 'classes' : undefined;
}

export const runTable = () =>
  task.run('read', async () => {
    const { private: records, public: pool, test } = files.value;
    if (!records || !pool) return;
    outcome.value = null;
    task.remarks.value = [];
    const prepared = await task.call('prepareRun', {
      private: records,
      ...(/\.json$/i.test(pool.name) ? { schema: pool } : { public: pool }),
      test,
      epsilon: settings.tableEpsilon.current.value,
      delta: Number(form.delta.value),
      method: form.method.value,
      label: form.label.value,
      classes: form.classes.value,
      groupBy: form.groupBy.value || undefined,
      ignore: form.ignore.value.trim() || undefined,
      decimal: form.decimal.value || undefined,
      dateOrder: form.dateOrder.value || undefined,
      dropOtherLabels: form.dropOtherLabels.value,
      perRecord: (passed.has('per_record') && !form.groupBy.value) || undefined,
      allow: [...passed].filter((check) => check !== 'per_record').join(),
    });
    outcome.value = await task.spend(prepared, spending);
  });

/** The check that stopped the last run, if it may be passed. */
export function stoppingCheck() {
  const detail = (task.failure.value as Partial<Refusal> | null)?.detail;
  return detail && checkIn(detail);
}

export function goPast(check: string) {
  passed.add(check);
  return runTable();
}
