// A small build of the core, so that the page's chapters need not wait for the whole one.
import type { Costs, ModuleOptions } from './pate.d.ts';

export default function createLessons(options?: ModuleOptions): Promise<Lessons & Costs>;

export interface Dot {
  x: number;
  y: number;
  label: number;
}

/** The line a·x + b·y + c = 0. */
export interface Border {
  a: number;
  b: number;
  c: number;
}

/** The page's experiments on made-up data; core/lessons/ describes each. */
export interface Lessons {
  subtractCounts(request: { epsilon?: number }): {
    clinics: number;
    patients: { age: number; ill: boolean }[];
    all: number;
    younger: number;
    guessedIll: boolean;
    guessRate: number;
    bestGuessRate: number;
  };
  tossCoins(request: { truth: boolean }): { firstHeads: boolean; secondHeads: boolean; saidYes: boolean };
  surveyCrowd(request: { people: number; share: number; epsilon: number }): {
    keepProbability: number;
    saidYes: number;
    sizes: number[];
    shares: { estimate: number; low: number; high: number }[];
  };
  compareNeighbours(request: {
    epsilon: number;
    delta: number;
    prior: number;
  }): Record<'count' | 'scale' | 'ratio' | 'lowestBelief' | 'highestBelief', number> &
    Record<'outputs' | 'without' | 'with' | 'bandLow' | 'bandHigh', number[]>;
  drawLaplace(request: {
    epsilon: number;
    sensitivity: number;
  }): Record<'draws' | 'scale' | 'error95' | 'meanError', number> &
    Record<'errors' | 'chances' | 'shares', number[]>;
  contestNoisyMax(request: { epsilon: number; lead: number }): {
    rounds: number;
    counts: number[];
    winRates: number[];
    wrongRate: number;
  };
  runToyPate(request: { teachers: number; epsilon: number }): {
    records: Dot[];
    firstShare: number[];
    teachers: Border[];
    answers: Dot[];
    overturned: number[];
    student: Border;
    sigma: number;
    accuracy: number;
  };
  costLabels(request: {
    agreement: number;
    scale: number;
    queries: number;
  }): Record<'teachers' | 'delta' | 'nickname' | 'oneLabel', number> &
    Record<'queries' | 'summed' | 'guarantee' | 'dataIndependent' | 'dataDependent', number[]>;
}
