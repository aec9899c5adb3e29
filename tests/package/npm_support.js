import { join } from 'node:path';

export const root = join(import.meta.dirname, '../..');

/** A CSV file whose label follows the age. */
export function table(first, count) {
  const row = (number) => {
    const age = 20 + ((number * 37) % 60);
    return `${age},${(number * 7919) % 1009},${age < 50 ? 'young' : 'old'}\n`;
  };
  return `age,dose,label\n${Array.from({ length: count }, (_, at) => row(first + at)).join('')}`;
}
