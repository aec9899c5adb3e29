import type {
  AnalyzeRequest,
  InputFile,
  InversionRequest,
  LabRequest,
  MembershipRequest,
  PredictRequest,
  RunRequest,
  StudyRequest,
} from './options.js';

export type * from './options.js';

/**
 * The pate core as a WebAssembly module. Every function takes one object and runs to its end, so call the slow
 * ones from a worker. Bad input or an unknown field throws an Error named InputError, a spent budget
 * BudgetError, and lack of memory MemoryError.
 * Noise is keyed by the platform's generator: there is no seed.
 */
export default function createPate(options?: ModuleOptions): Promise<Pate>;

export interface ModuleOptions {
  locateFile?: (name: string) => string;
  instantiateWasm?: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void;
}

export interface Pate extends Runs, Ledgers, Lab, Attacks, Costs {}

export type Bytes = Uint8Array<ArrayBuffer>;

/**
 * Something for the user, in a form that you can put into your own words. `pattern` is English with slots for the
 * arguments, as docs/web.md describes, and `text` is the two put together.
 */
export interface Message {
  id: string;
  pattern: string;
  arguments: Argument[];
  text: string;
}

export type Argument = number | string | Message | Argument[];

export interface Refusal extends Error {
  name: 'InputError' | 'BudgetError';
  detail: Message;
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
  | { type: 'note' | 'warning'; text: string; detail: Message }
  | { type: 'charge'; cost: Cost }
  /** The run stopped at its count, and cost only this. `charged` is the ledger to keep, if `charge` made one. */
  | { type: 'amend'; cost: Cost; charged?: Charged }
  | { type: 'inversion'; finding: Inversion };

export interface Watched {
  /** Throwing from it cancels the call. */
  onEvent?: (event: PateEvent) => void;
}

export type Reading = Pick<
  RunRequest,
  'label' | 'ignore' | 'groupBy' | 'dropOtherLabels' | 'decimal' | 'dateOrder'
>;
export type PublicSide = StudyRequest & Watched;
export type PrivateSide = Pick<LabRequest, 'private' | 'privateLabels' | 'perRecord' | 'allow'> &
  Reading &
  Watched;
export type Options = Pick<LabRequest, 'epsilon' | 'delta' | 'method' | 'mechanism' | 'teachers' | 'queries'>;
export type Mechanism = AnalyzeRequest['mechanism'];
export type MechanismKind = Mechanism['kind'];
export type Method = Exclude<RunRequest['method'], 'auto' | undefined>;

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

export type Layout = NonNullable<AnalyzeRequest['layout']>;

export interface VoteAnalysis extends Cost {
  queries: number;
  paperYear: number;
  dataIndependent: number;
  /** Computed from the votes, so private itself, and no guarantee. */
  dataDependent: number;
  expectedAnswers: number | null;
}

/** Names a prepared job, whose result will be of this type. */
export type Ticket<Result> = number & { readonly result?: Result };

/** A job that has passed every check that needs no noise. Nothing has been spent. A module holds one at a time. */
export interface Prepared<Result> {
  ticket: Ticket<Result>;
  cost: Cost;
  warnings: Message[];
}

export interface Charged {
  /** In the command's format. Store it before you execute the job. */
  ledger: Bytes;
  runs: number;
  totals: Cost[];
}

export interface Ledgers {
  /**
   * Adds the job's cost to a ledger, or to a new one. Throws BudgetError if that would pass its cap.
   * Unless the job names a δ, it takes no larger a share of the cap's δ than of its ε.
   */
  charge(request: { ticket: number; ledger?: InputFile; cap?: { epsilon: number; delta: number } }): Charged;
  /** Runs a job that has been charged, or one whose cost you record in some other way. */
  execute<Result>(request: { ticket: Ticket<Result>; withoutLedger?: boolean } & Watched): Result;
  /** Drops the job. If it has not been charged, nothing is spent. */
  discard(request: { ticket: number }): void;
}

/** The report is private HTML. */
export type Run = Outcome & { report: string };

export interface Runs {
  prepareRun(request: RunRequest & Watched): Prepared<Run>;
  /** As `pate run`, in one step and with no ledger. It sends its cost to `onEvent` before any result exists. */
  run(request: RunRequest & Watched): Run;
  predict(request: PredictRequest): { labels: string[]; confidences: number[] };
  /** `pixels` has the shape of the images that the model was trained on. */
  readPicture(request: { model: InputFile; pixels: Uint8Array }): { label: number; probabilities: number[] };
  /** The names in a CSV header. */
  columns(request: { table: InputFile }): string[];
  /** As `pate analyze`. */
  analyzeVotes(request: AnalyzeRequest & Watched): VoteAnalysis;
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
  /** A new run, which pays again. */
  prepareTeach(request: LabRequest & Watched): Prepared<LabState>;
  /** The same in one step, as `run` is. */
  teach(request: LabRequest & Watched): LabState;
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

/** As `pate audit`, on 28×28 images. The findings are for the data's holder: no guarantee covers them. */
export interface Attacks {
  /** Each finding also comes as an event, as soon as it is made. */
  auditInversion(request: InversionRequest & Watched & { secret: Uint8Array }): Inversion[];
  auditMembership(request: MembershipRequest & Watched): Membership;
}
