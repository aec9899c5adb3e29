import { download } from '../engine/download.ts';
import type { Source } from '../engine/messages.ts';
import { type Cut, pathOf, type SubsetName, subsets } from './subsets.ts';

export const SIDE = 28;
export const DIGITS = Array.from({ length: 10 }, (_, digit) => String(digit));

const downloaded = new Map<string, Source>();

async function fetchCut(cut: Cut, signal: AbortSignal): Promise<Source> {
  const name = pathOf(cut);
  const source = downloaded.get(name) ?? { name, gzipped: await download(name, signal) };
  downloaded.set(name, source);
  return source;
}

export async function fetchPublicSide(name: SubsetName, signal: AbortSignal) {
  const [pool, test, testLabels] = await Promise.all([
    fetchCut(subsets[name].public, signal),
    fetchCut(subsets[name].test, signal),
    fetchCut(subsets[name].testLabels, signal),
  ]);
  return { public: pool, test, testLabels, classes: DIGITS.join() };
}

export async function fetchPrivateSide(name: SubsetName, signal: AbortSignal) {
  const [images, privateLabels] = await Promise.all([
    fetchCut(subsets[name].private, signal),
    fetchCut(subsets[name].privateLabels, signal),
  ]);
  return { private: images, privateLabels };
}

export async function fetchBothSides(name: SubsetName, signal: AbortSignal) {
  const [publicSide, privateSide] = await Promise.all([
    fetchPublicSide(name, signal),
    fetchPrivateSide(name, signal),
  ]);
  return { ...publicSide, ...privateSide };
}
