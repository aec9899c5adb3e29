// One classic teacher (240 images, 784-256-128-64-10, 10 epochs) that votes on 9,000 images: our module against
// TensorFlow.js on its WebAssembly back end. They take turns in one page, with SIMD and one thread each.
import { root, serve } from '../tests/browser/support.js';

async function race(runs) {
  const [SHARE, QUERIES, TEACHERS] = [240, 9000, 10];
  const { tf } = window;

  async function mnist(name, count) {
    const whole = await (await fetch(`.deps/mnist/${name}-ubyte`)).bytes();
    const [header, row] = name.includes('images') ? [16, 784] : [8, 1];
    const bytes = whole.slice(0, header + count * row);
    new DataView(bytes.buffer).setUint32(4, count);
    return { name, bytes, values: bytes.subarray(header) };
  }
  const images = await mnist('train-images-idx3', SHARE * TEACHERS);
  const labels = await mnist('train-labels-idx1', SHARE * TEACHERS);
  const pool = await mnist('t10k-images-idx3', QUERIES);

  const pate = await (await import(new URL('build/wasm/package/pate.js', location.href))).default();
  // The module trains whole ensembles, so this is a small one's time for each teacher. Unlike the other side's, it
  // includes turning the bytes into inputs.
  function ours() {
    const began = {};
    const onEvent = ({ stage }) => (began[stage] ??= performance.now());
    const files = { private: images, privateLabels: labels, public: pool };
    pate.run({ ...files, classes: '10', classic: true, teachers: TEACHERS, onEvent });
    return (began.ask - began.teach) / 1000 / TEACHERS;
  }

  tf.wasm.setWasmPaths('node_modules/@tensorflow/tfjs-backend-wasm/dist/');
  tf.wasm.setThreadsCount(1);
  if (!(await tf.setBackend('wasm')) || !tf.env().getBool('WASM_HAS_SIMD_SUPPORT'))
    throw new Error('no SIMD back end');
  const inputs = (file, rows) =>
    tf.tensor2d(
      Float32Array.from(file.values.subarray(0, rows * 784), (ink) => ink / 255),
      [rows, 784],
    );
  const [share, queries] = [inputs(images, SHARE), inputs(pool, QUERIES)];
  const targets = tf.oneHot(Int32Array.from(labels.values.subarray(0, SHARE)), 10).toFloat();

  async function theirs() {
    const start = performance.now();
    const model = tf.sequential({ layers: [tf.layers.inputLayer({ inputShape: [784] })] });
    for (const units of [256, 128, 64]) {
      model.add(tf.layers.dense({ units, activation: 'relu' }));
      model.add(tf.layers.dropout({ rate: 0.2 }));
    }
    model.add(tf.layers.dense({ units: 10, activation: 'softmax' }));
    model.compile({ optimizer: tf.train.adam(3e-3), loss: 'categoricalCrossentropy' });
    await model.fit(share, targets, { epochs: 10, batchSize: 32, verbose: 0, yieldEvery: 'never' });
    const trained = performance.now();
    tf.tidy(() => void model.predict(queries, { batchSize: 1000 }).argMax(1).dataSync());
    const seconds = { train: (trained - start) / 1000, vote: (performance.now() - trained) / 1000 };
    model.dispose();
    return seconds;
  }

  const races = [];
  while (races.length <= runs) races.push({ ours: ours(), ...(await theirs()) });
  // The first warms both up.
  return races.slice(1).map((times) => ({ ...times, ratio: (times.train + times.vote) / times.ours }));
}

export async function raceTensorFlow(browser, runs) {
  const checkout = await serve(root);
  const page = await browser.newPage();
  try {
    await page.route(checkout.url, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(checkout.url);
    await page.addScriptTag({ url: 'node_modules/@tensorflow/tfjs/dist/tf.min.js' });
    await page.addScriptTag({
      url: 'node_modules/@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.min.js',
    });
    return await page.evaluate(race, runs);
  } finally {
    await Promise.all([page.close(), checkout.close()]);
  }
}
