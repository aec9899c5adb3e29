// What passes between the page and a worker.
import type { Lessons } from 'pate-lessons';
import type { Costs, InputFile, Pate, Refusal } from 'pate-wasm';

/** A file as the page holds it. The worker does the reading and unpacking. */
export type Source = File | { name: string; gzipped: Blob };

type WithSources<Fields> = {
  [Name in keyof Fields]: NonNullable<Fields[Name]> extends InputFile | InputFile[]
    ? Source | Extract<Fields[Name], undefined>
    : Fields[Name];
};

/** The two builds of the core, and what each can do. */
export interface Builds {
  whole: Pate;
  lessons: Lessons & Costs;
}

export type Bindings = Builds['whole'] & Builds['lessons'];
export type Binding = keyof Bindings;
export type RequestOf<Name extends Binding> = WithSources<Parameters<Bindings[Name]>[0]>;
export type ResultOf<Name extends Binding> = ReturnType<Bindings[Name]>;

export interface Reply {
  result?: unknown;
  failure?: Partial<Refusal>;
}

export interface Call {
  build: keyof Builds;
  core: WebAssembly.Module;
  binding: Binding;
  request: object;
}
