// What passes between the page and a worker.
import type { InputFile, Pate, PateEvent } from 'pate-wasm';

/** A file as the page holds it. The worker does the reading and unpacking. */
export type Source = File | { name: string; gzipped: Blob };

type WithSources<Fields> = {
  [Name in keyof Fields]: NonNullable<Fields[Name]> extends InputFile ? Source : Fields[Name];
};

export type Binding = keyof Pate;
export type RequestOf<Name extends Binding> = WithSources<Parameters<Pate[Name]>[0]>;
export type ResultOf<Name extends Binding> = ReturnType<Pate[Name]>;

export interface Call {
  id: number;
  core: WebAssembly.Module;
  binding: Binding;
  request: object;
}

export type Reply = { id: number } & (
  { event: PateEvent } | { result: unknown } | { error: { name: string; message: string } }
);
