import { namedError } from './errors.ts';

export async function download(url: string, signal?: AbortSignal): Promise<Blob> {
  try {
    const response = await fetch(url, { signal });
    if (response.ok) return await response.blob();
  } catch {
    signal?.throwIfAborted();
  }
  throw namedError('DownloadError', url);
}
