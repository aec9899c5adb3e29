// Holds one instance of the core. The budget, the key and the noise of its runs never leave this worker.
import { expose, releaseProxy, type Remote } from 'comlink';
import createLessons from 'pate-lessons';
import createPate, { type InputFile, type PateEvent, type Refusal } from 'pate-wasm';
import { asError, namedError } from './errors.ts';
import type { Bindings, Call, Reply, Source } from './messages.ts';

const PROGRESS_STEP = 0.02;

type Listener = (event: PateEvent) => void;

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
function relay(tell: Listener) {
  let last = { stage: '', fraction: 0 };
  return (event: PateEvent) => {
    if (event.type === 'progress') {
      if (event.stage === last.stage && Math.abs(event.fraction - last.fraction) < PROGRESS_STEP) return;
      last = event;
    }
    tell(event);
  };
}

let pate: Bindings | undefined;

async function callCore({ build, core, binding, request }: Call, onEvent?: Listener): Promise<Reply> {
  try {
    pate ??= (await { whole: createPate, lessons: createLessons }[build]({
      instantiateWasm: (imports, done) => done(new WebAssembly.Instance(core, imports)),
    })) as Bindings;
    const fields: Record<string, unknown> = { onEvent };
    for (const [name, value] of Object.entries(request)) {
      fields[name] = isSource(value) ? await read(value) : value;
    }
    return { result: pate[binding](fields as never) };
  } catch (thrown) {
    // An Error would lose its detail on the way.
    const { name, message, detail } = asError(thrown) as Partial<Refusal>;
    return { failure: { name, message, detail } };
  }
}

// Calls are answered in the order that they came, though reading a file makes one wait.
let queue: Promise<unknown> = Promise.resolve();

async function answer(call: Call, onEvent?: Listener) {
  const page = onEvent as Remote<Listener> | undefined;
  let told: Promise<void> | undefined;
  const reply = queue.then(() => callCore(call, page && relay((event) => void (told = page(event)))));
  await (queue = reply);
  await told; // events take another channel, and must not arrive after the result
  page?.[releaseProxy]();
  return reply;
}

export type Answer = typeof answer;
expose(answer);
