// Writers for IDX and npy that share nothing with the readers under test.
import { bars } from './samples.js';

export function idx(shape, values) {
  const header = Buffer.alloc(4 + 4 * shape.length);
  header.set([0, 0, 8, shape.length]);
  shape.forEach((size, axis) => header.writeUInt32BE(size, 4 + 4 * axis));
  return Buffer.concat([header, Buffer.from(values)]);
}

// Exact for whole numbers from 0 to 2048.
function halfBits(value) {
  const exponent = Math.floor(Math.log2(value));
  return value === 0 ? 0 : ((exponent + 15) << 10) | ((value / 2 ** exponent - 1) * 1024);
}

function itemsOf(values, kind, size) {
  if (kind === 'f' && size === 2) return Uint16Array.from(values, halfBits);
  const name = `${{ u: 'Uint', i: 'Int', f: 'Float' }[kind]}${8 * size}Array`;
  return kind !== 'f' && size === 8
    ? globalThis[`Big${name}`].from(values, BigInt)
    : globalThis[name].from(values);
}

function inFortranOrder(shape, values) {
  return values.map((_, at) => {
    let from = 0;
    for (const size of shape) [from, at] = [from * size + (at % size), Math.floor(at / size)];
    return values[from];
  });
}

export function npyHeader(shape, type, fortran = false) {
  const text = `{'descr': '${type}', 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': (${shape},), }`;
  return Buffer.from(`\x93NUMPY\x01\x00\x76\x00${text.padEnd(0x75)}\n`, 'latin1');
}

export function npy(shape, values, type = '<i8', fortran = false) {
  const size = Number(type[2]);
  const data = Buffer.from(itemsOf(fortran ? inFortranOrder(shape, values) : values, type[1], size).buffer);
  if (type[0] === '>') data[`swap${8 * size}`]();
  return Buffer.concat([npyHeader(shape, type, fortran), data]);
}

export const npyOfRows = (rows, ...format) => npy([rows.length, rows[0].length], rows.flat(), ...format);

export const NPY_TYPES = ['|u1', '|i1'].concat(
  ['u2', 'u4', 'u8', 'i2', 'i4', 'i8', 'f2', 'f4', 'f8'].flatMap((type) => [`<${type}`, `>${type}`]),
);

export const pictures = { private: bars(900, 1), public: bars(150, 2), test: bars(100, 3) };
export const imageFiles = {
  'x.idx': idx(pictures.private.shape, pictures.private.pixels),
  'y.idx': idx([900], pictures.private.labels),
  'pool.idx': idx(pictures.public.shape, pictures.public.pixels),
  'test.idx': idx(pictures.test.shape, pictures.test.pixels),
  'test-y.idx': idx([100], pictures.test.labels),
};
export const IMAGES = '--private x.idx --private-labels y.idx --public pool.idx --classes 3';
