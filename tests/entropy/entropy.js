// The same for JavaScript: with this run first, every key is one fixed key.
globalThis.crypto.getRandomValues = (bytes) => bytes.fill(1);
