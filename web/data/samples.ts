// Made-up files to try the page with. They are about nobody, so any random numbers will do.

const between = (low: number, high: number) => low + Math.random() * (high - low);
const bell = (mean: number, deviation: number) =>
  mean + deviation * (between(-1, 1) + between(-1, 1) + between(-1, 1));
const oneOf = <Item>(...items: [Item, ...Item[]]) => items[Math.floor(between(0, items.length))] ?? items[0];

const csvFile = (name: string, rows: unknown[][]) =>
  new File([rows.map((row) => `${row.join()}\n`).join('')], name);

export const SAMPLE_LABEL = 'outcome';
export const SAMPLE_CLASSES = 'recovered, readmitted';
const COLUMNS = [
  'patient_id',
  'age',
  'ward',
  'smoker',
  'blood_pressure',
  'earlier_stays',
  'admitted',
  SAMPLE_LABEL,
];

function stay(patient: number) {
  const age = Math.round(between(18, 90));
  const [ward, wardRisk] = oneOf(['cardiology', 1], ['surgery', -0.5], ['oncology', 1.5], ['general', -1]);
  const smokes = Math.random() < 0.3;
  const pressure = Math.round(bell(110 + age / 3, 14));
  const earlierStays = oneOf(0, 0, 0, 1, 1, 2, 3, 5);
  const admitted = new Date(Date.UTC(2024, 0, between(1, 366))).toISOString().slice(0, 10);
  const risk = (age - 70) / 15 + wardRisk + (smokes ? 1.2 : 0) + (pressure - 130) / 25 + earlierStays / 2;
  const outcome = risk > bell(0.8, 1) ? 'readmitted' : 'recovered';
  const measured = Math.random() < 0.05 ? '' : pressure;
  return [`P${patient}`, age, ward, smokes ? 'yes' : 'no', measured, earlierStays, admitted, outcome];
}

/** Hospital stays. The public table has no labels. */
export function sampleTables() {
  const table = (first: number, count: number) => [
    COLUMNS,
    ...Array.from({ length: count }, (_, row) => stay(first + row)),
  ];
  return {
    private: csvFile('sample-private.csv', table(10_000, 6000)),
    public: csvFile(
      'sample-public.csv',
      table(20_000, 1500).map((row) => row.slice(0, -1)),
    ),
    test: csvFile('sample-test.csv', table(30_000, 1000)),
  };
}

export const SAMPLE_VOTE_CLASSES = 10;

/** 250 teachers on 200 queries, as counts. Most agree on most. */
export function sampleVotes() {
  const teachers = 250;
  const countsOf = (query: number) => {
    const dissent = Math.floor((teachers / 2) * Math.random() ** 4);
    return Array.from({ length: SAMPLE_VOTE_CLASSES }, (_, label) => {
      return [teachers - dissent, dissent][(label + query) % SAMPLE_VOTE_CLASSES] ?? 0;
    });
  };
  return csvFile(
    'sample-votes.csv',
    Array.from({ length: 200 }, (_, query) => countsOf(query)),
  );
}
