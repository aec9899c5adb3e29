/**
 * The pate core as a WebAssembly module. Every function takes one object and runs to its end, so call the slow
 * ones from a worker. Bad input throws an Error named InputError, a spent budget BudgetError, and lack of memory
 * MemoryError. Noise is keyed by the platform's generator: there is no seed.
 */
export default function createPate(options?: ModuleOptions): Promise<Pate>;

export interface ModuleOptions {
  locateFile?: (name: string) => string;
  instantiateWasm?: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void;
}

export interface Pate extends Runs, Lab, Attacks, Costs {}

export type Bytes = Uint8Array<ArrayBuffer>;

/** CSV, IDX, npy, safetensors or JSON. The name appears in messages only. */
export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

export type Unit = 'record' | 'person' | 'teacher';

export interface Cost {
  epsilon: number;
  delta: number;
  unit: Unit;
}

export type Stage = 'read' | 'study' | 'teach' | 'ask' | 'learn' | 'label' | 'baseline' | 'audit';

/** Events are for the data's holder. A charge comes before any result: write it to your ledger then. */
export type PateEvent =
  | { type: 'progress'; stage: Stage; fraction: number }
  | { type: 'note' | 'warning'; text: string }
  | { type: 'charge'; cost: Cost }
  | { type: 'inversion'; finding: Inversion };

export interface Watched {
  /** Throwing from it cancels the call. */
  onEvent?: (event: PateEvent) => void;
}

export interface Reading {
  /** The column of labels; "label" unless given. */
  label?: string;
  /** Column names with commas between them. */
  ignore?: string;
  /** Protects all the rows that share this column's value together. */
  groupBy?: string;
  dropOtherLabels?: boolean;
  decimal?: 'point' | 'comma';
  dateOrder?: 'dmy' | 'mdy';
}

export interface PublicSide extends Reading, Watched {
  /** Names with commas between them, or one number N for 0 to N - 1. Never take them from private labels. */
  classes: string;
  /** Unlabelled rows. They get no protection. */
  public?: InputFile;
  /** In place of public rows: each column's range or categories. */
  schema?: InputFile;
  test?: InputFile;
  testLabels?: InputFile;
}

export interface PrivateSide extends Reading, Watched {
  private: InputFile;
  privateLabels?: InputFile;
}

export type MechanismKind = 'gaussian' | 'laplace' | 'confident';
export type Method = 'pate' | 'gradient';

export interface Mechanism {
  kind: MechanismKind;
  /** σ, b or σ₂. */
  scale?: number;
  threshold?: number;
  thresholdSigma?: number;
}

/** The planner chooses whatever is left out or 0. */
export interface Options {
  epsilon: number;
  /** 1e-5 unless given. */
  delta?: number;
  method?: Method | 'auto';
  mechanism?: Mechanism;
  teachers?: number;
  queries?: number;
}

export interface Guarantee extends Cost {
  /** If false, ε and δ promise nothing. */
  private: boolean;
  /** How often, at most, a guess at even odds about one unit is right. */
  bestGuessRate: number;
  explanation: string;
}

export interface Plan {
  method: Method;
  teachers: number;
  queries: number;
  mechanism: Required<Mechanism>;
  description: string;
}

export interface Score {
  accuracy: number;
  majorityRate: number;
}

/** The guarantee covers `files` alone. */
export interface Outcome {
  files: Record<'labels.csv' | 'student.safetensors' | 'privacy.json', Bytes>;
  guarantee: Guarantee;
  plan: Plan;
  score: Score | null;
  baseline: Score | null;
}

export type Layout = 'counts' | 'predictions';

export interface VoteAnalysis extends Cost {
  queries: number;
  paperYear: number;
  dataIndependent: number;
  /** Computed from the votes, so private itself, and no guarantee. */
  dataDependent: number;
  expectedAnswers: number | null;
}

export interface Runs {
  /** As `pate run`. The classic recipe fixes its own noise, and ignores `epsilon`. The report is private HTML. */
  run(
    request: PublicSide & PrivateSide & Options & { baseline?: boolean; classic?: boolean },
  ): Outcome & { report: string };
  predict(request: { model: InputFile; rows: InputFile }): { labels: string[]; confidences: number[] };
  /** `pixels` has the shape of the images that the model was trained on. */
  readPicture(request: { model: InputFile; pixels: Uint8Array }): { label: number; probabilities: number[] };
  /** The names in a CSV header. */
  columns(request: { table: InputFile }): string[];
  /** As `pate analyze`. */
  analyzeVotes(request: {
    votes: InputFile;
    layout?: Layout;
    classes: string;
    mechanism: Mechanism;
    delta?: number;
  }): VoteAnalysis;
}

export interface Costs {
  /** The total for each unit. */
  addUp(request: { costs: Cost[] }): Cost[];
  /** How often, at most, a guess at even odds about one unit is right. */
  bestGuessRate(request: { epsilon: number; delta?: number }): { rate: number };
}

export interface Pool {
  count: number;
  height: number;
  width: number;
  channels: number;
  pixels: Bytes;
}

export interface Turn {
  /** The public image that the query is, or is most like. */
  row: number;
  /** Null if the teachers were not confident. */
  label: number | null;
}

export interface LabState {
  plan: Plan;
  guarantee: Guarantee;
  /** For a meter. It depends on the answers, so it is not a guarantee. */
  epsilonSpent: number;
  canAsk: boolean;
  turns: Turn[];
}

export interface Exchange {
  counts: number[];
  /** Empty after a refusal. */
  noisyCounts: number[];
  /** What the confident mechanism compared with its threshold. */
  noisyTop: number | null;
}

/** One PATE run on images, a query at a time. */
export interface Lab {
  studyPool(request: PublicSide): Pool;
  /** Starts a new run, which pays again. `votesSeen`: the caller has seen raw votes on these records before. */
  teach(request: PrivateSide & Options & { votesSeen: boolean }): LabState;
  /** The same query again gets its stored answer, free. */
  ask(request: { row: number } | { pixels: Uint8Array }): { turn: number; lab: LabState };
  askTheRest(request: Watched): LabState;
  /** Anything answered after this call voids the guarantee. */
  lookBehindTheCurtain(request: { turn: number }): Exchange;
  trainStudent(request: Watched): Outcome;
}

/** An ordinary model; the gradient method with no noise; and the two private models. */
export type Subject = 'plain' | 'control' | 'gradient' | 'student';

export interface Roc {
  falsePositives: number[];
  truePositives: number[];
  auc: number;
  /** The true-positive rate at `fewFalsePositives`. */
  caught: number;
}

export interface Inversion {
  subject: Subject;
  recovered: Bytes;
  /** With the secret. */
  correlation: number;
  /** The secret's place, by likeness to `recovered`, among so many `pictures`: itself and random doodles. */
  rank: number;
  pictures: number;
}

export interface Membership {
  members: number;
  others: number;
  fewFalsePositives: number;
  /** No attack on the private models can do better, but for sampling error. */
  bound: Roc;
  findings: { subject: Subject; roc: Roc; aucMargin: number; accuracy: number | null }[];
}

type Attack = PublicSide & PrivateSide & Pick<Options, 'epsilon' | 'delta'>;

/** As `pate audit`, on 28×28 images. The findings are for the data's holder: no guarantee covers them. */
export interface Attacks {
  /** Each finding also comes as an event, as soon as it is made. */
  auditInversion(request: Attack & { secret: Uint8Array }): Inversion[];
  auditMembership(request: Attack & { members?: number }): Membership;
}
