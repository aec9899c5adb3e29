// A table in which age alone decides the outcome, so that a sound run scores about 99%.
import { dice, range } from './samples.js';

export const table = (header, rows) => [[header], ...rows].map((row) => `${row.join()}\n`).join('');

export function visits(count, seed) {
  const roll = dice(seed);
  return range(count).map(() => {
    const age = (20 + 70 * roll()).toFixed(1);
    return [age, (9 * roll()).toFixed(3), age > 60 ? 'ill' : 'well'];
  });
}

export const unlabelled = (rows) => rows.map((row) => row.slice(0, -1));
export const secret = visits(3000, 11);
export const open = unlabelled(visits(300, 12));
export const labelledTable = (rows) => table('age,dose,label', rows);
export const clinicFiles = {
  'private.csv': labelledTable(secret),
  'public.csv': table('age,dose', open),
  'test.csv': labelledTable(visits(1000, 13)),
};
export const POOL = '--public public.csv --classes well,ill';
export const RUN = `pate run --private private.csv ${POOL}`;
