// The lab's state, and all that can be done to it.
import { batch, signal } from '@preact/signals';
import type { Exchange, LabState, Options, Outcome } from 'pate-wasm';
import { fetchPrivateSide, fetchPublicSide, SIDE } from '../data/mnist.ts';
import type { SubsetName } from '../data/subsets.ts';
import { Spending } from '../engine/spending.ts';
import { Task } from '../engine/task.ts';
import { settings } from '../settings.ts';

export const FULL_JOB_EPSILON = 0.1;

export const subset = signal<SubsetName>('reduced');
/** The public images that the worker has studied. */
export const pool = signal<Uint8Array[] | null>(null);
export const lab = signal<LabState | null>(null);
export const student = signal<Outcome | null>(null);

/** The turn on show, and its raw votes if the curtain is open. */
export const shown = signal<{ turn: number; repeated: boolean; exchange?: Exchange } | null>(null);
export const curtainOpen = signal(false);
const drawings = new Map<number, Uint8Array>();
let votesSeen = false;

// The reduced job's private images are among the full job's, so both go on one total.
export const spending = new Spending();

export const task = new Task({
  onLoss: () => {
    forgetTeachers();
    pool.value = null;
  },
});

function forgetTeachers() {
  batch(() => {
    lab.value = shown.value = null;
    curtainOpen.value = false;
    task.remarks.value = [];
  });
  drawings.clear();
}

function take(state: LabState) {
  lab.value = state;
  if (!state.guarantee.private) spending.voided.value = true;
}

export const imageOfTurn = (turn: number) =>
  drawings.get(turn) ?? pool.value?.[lab.value?.turns[turn]?.row ?? -1];

async function studyPool(name: SubsetName, abort: AbortSignal) {
  const { count, pixels } = await task.call('studyPool', await fetchPublicSide(name, abort));
  const size = SIDE * SIDE;
  pool.value = Array.from({ length: count }, (_, row) => pixels.subarray(row * size, (row + 1) * size));
}

async function teach(name: SubsetName, options: Options, abort: AbortSignal) {
  forgetTeachers();
  student.value = null;
  if (subset.value !== name) pool.value = null;
  subset.value = name;
  // The private images download while the worker studies the public ones.
  const [privateSide] = await Promise.all([
    fetchPrivateSide(name, abort),
    pool.value ?? studyPool(name, abort),
  ]);
  const prepared = await task.call('prepareTeach', { ...privateSide, ...options, votesSeen });
  take(await task.spend(prepared, spending));
}

async function askTheRestAndLearn() {
  take(await task.call('askTheRest', {}));
  student.value = await task.call('trainStudent', {});
}

const chosenOptions = (): Options => ({
  epsilon: settings.epsilon.current.value,
  teachers: settings.teachers.current.value,
  mechanism: { kind: settings.mechanism.current.value },
});

export const runJob = (name: SubsetName) =>
  task.run('download', async (abort) => {
    await teach(name, name === 'full' ? { epsilon: FULL_JOB_EPSILON } : chosenOptions(), abort);
    await askTheRestAndLearn();
  });

export const teachOnly = () => task.run('download', (abort) => teach('reduced', chosenOptions(), abort));

export const spendTheRest = () => task.run('ask', askTheRestAndLearn);

export const trainStudent = () =>
  task.run('learn', async () => {
    student.value = await task.call('trainStudent', {});
  });

async function reveal(turn: number, repeated: boolean) {
  votesSeen ||= curtainOpen.value;
  const exchange = curtainOpen.value ? await task.call('lookBehindTheCurtain', { turn }) : undefined;
  shown.value = { turn, repeated, exchange };
}

export const showTurn = (turn: number) => task.attempt(() => reveal(turn, false));

export const ask = (query: { row: number } | { pixels: Uint8Array }) =>
  task.attempt(async () => {
    const answer = await task.call('ask', query);
    const repeated = answer.turn < (lab.value?.turns.length ?? 0);
    if ('pixels' in query) drawings.set(answer.turn, query.pixels);
    take(answer.lab);
    await reveal(answer.turn, repeated);
  });
