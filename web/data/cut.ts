// Runs in Node when the site is built.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Cut, pathOf, subsets } from './subsets.ts';

function cutIdx(whole: Buffer, { first, count }: Cut): Buffer {
  const headerSize = 4 + 4 * whole.readUInt8(3);
  const rowSize = (whole.length - headerSize) / whole.readUInt32BE(4);
  const header = Buffer.from(whole.subarray(0, headerSize));
  header.writeUInt32BE(count, 4);
  return Buffer.concat([
    header,
    whole.subarray(headerSize).subarray(first * rowSize, (first + count) * rowSize),
  ]);
}

/** Writes each subset's files that `to` lacks. */
export function cutMnist(from: string, to: string) {
  for (const cut of Object.values(subsets).flatMap((subset) => Object.values(subset))) {
    const path = join(to, pathOf(cut));
    if (existsSync(path)) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.part`, gzipSync(cutIdx(readFileSync(join(from, `${cut.source}-ubyte`)), cut)));
    renameSync(`${path}.part`, path);
  }
}
