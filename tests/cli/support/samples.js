// Small data sets, the same on every run.

export const range = (count) => [...Array(count).keys()];

/** Numbers from 0 to 1, by Lehmer's generator. */
export function dice(seed) {
  let state = 1 + ((seed * 7_368_787) % 2_147_483_646);
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** `visits` rows a patient, on average. Whether one is ill follows from age, weight and smoking. */
export function patients(count, seed, visits = 1) {
  const roll = dice(seed);
  const pick = (choices) => choices[Math.floor(roll() * choices.length)];
  return range(count).map((row) => {
    const age = 20 + Math.floor(roll() * 60);
    const weight = Math.round(5000 + roll() * 6000) / 100;
    const smokes = pick(['yes', 'no', 'no']);
    const risk = (age - 50) / 17 + (weight - 80) / 35 + (smokes === 'yes' ? 0.8 : -0.4);
    return {
      name: `P${seed}-${Math.floor(row / visits)}`,
      age,
      weight,
      smokes,
      town: pick(['Leeds', 'São Paulo', 'Zürich', '']),
      seen: new Date(Date.UTC(2020, 0, 1 + Math.floor(roll() * 1400))).toISOString().slice(0, 10),
      outcome: risk > 0 ? 'ill' : 'well',
    };
  });
}

export const without = (rows, column) =>
  rows.map((row) => Object.fromEntries(Object.entries(row).filter(([name]) => name !== column)));

export function csv(rows, { separator = ',', ending = '\n', cell = String } = {}) {
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  return lines.map((cells) => cells.map((value) => cell(value)).join(separator) + ending).join('');
}

export const tables = { private: patients(1500, 1), public: patients(300, 2), test: patients(300, 3) };
export const tableFiles = {
  'private.csv': csv(tables.private),
  'public.csv': csv(without(tables.public, 'outcome')),
  'test.csv': csv(tables.test),
};
export const TABLE = '--private private.csv --public public.csv --label outcome --classes well,ill';

export const SIDE = 12;

/** Noisy pictures of a bar that lies flat (0), stands (1) or leans (2). */
export function bars(count, seed) {
  const roll = dice(seed);
  const labels = range(count).map(() => Math.floor(roll() * 3));
  const pixels = labels.flatMap((label) => {
    const place = 4 + Math.floor(roll() * 4);
    return range(SIDE * SIDE).map((at) => {
      const [y, x] = [Math.floor(at / SIDE), at % SIDE];
      const across = [y, x, x - y + 6][label];
      return Math.floor(roll() * 40) + (Math.abs(across - place) <= 1 ? 200 : 0);
    });
  });
  return { shape: [count, SIDE, SIDE], pixels, labels };
}

/** Teachers by queries. Query q has the class q % classes, and each teacher is mostly right. */
export function predictions(teachers, queries, classes, seed = 1) {
  const roll = dice(seed);
  return range(teachers).map(() =>
    range(queries).map((query) => (roll() < 0.85 ? query % classes : Math.floor(roll() * classes))),
  );
}

export const countsOf = (votes, classes) =>
  votes[0].map((_, query) =>
    range(classes).map((label) => votes.filter((row) => row[query] === label).length),
  );
