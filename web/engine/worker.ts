// Holds one instance of the core. The budget, the key and the noise of its runs never leave this worker.
import createLessons from 'pate-lessons';
import createPate, { type InputFile, type PateEvent } from 'pate-wasm';
import { asError, namedError } from './errors.ts';
import type { Bindings, Call, Reply, Source } from './messages.ts';

const PROGRESS_STEP = 0.02;

const reply = (message: Reply) => postMessage(message);

const isSource = (value: unknown): value is Source =>
  value instanceof File || (value instanceof Object && 'gzipped' in value);

async function read(source: Source): Promise<InputFile> {
  const content =
    source instanceof File
      ? source.arrayBuffer()
      : new Response(source.gzipped.stream().pipeThrough(new DecompressionStream('gzip')))
          .arrayBuffer()
          .catch(() => Promise.reject(namedError('DownloadError', source.name)));
  return { name: source.name, bytes: new Uint8Array(await content) };
}

/** Passes events on, but for progress too small to see. */
function relay(id: number) {
  let last = { stage: '', fraction: 0 };
  return (event: PateEvent) => {
    if (event.type === 'progress') {
      if (event.stage === last.stage && Math.abs(event.fraction - last.fraction) < PROGRESS_STEP) return;
      last = event;
    }
    reply({ id, event });
  };
}

let pate: Bindings | undefined;

async function answer({ id, build, core, binding, request }: Call) {
  try {
    pate ??= (await { whole: createPate, lessons: createLessons }[build]({
      instantiateWasm: (imports, done) => done(new WebAssembly.Instance(core, imports)),
    })) as Bindings;
    const fields: Record<string, unknown> = { onEvent: relay(id) };
    for (const [name, value] of Object.entries(request)) {
      fields[name] = isSource(value) ? await read(value) : value;
    }
    reply({ id, result: pate[binding](fields as never) });
  } catch (thrown) {
    const { name, message } = asError(thrown);
    reply({ id, error: { name, message } });
  }
}

// Calls are answered in the order that they came, though reading a file makes one wait.
let queue = Promise.resolve();
addEventListener('message', ({ data }: MessageEvent<Call>) => {
  queue = queue.then(() => answer(data));
});
