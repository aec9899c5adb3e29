export const namedError = (name: string, message = '') => Object.assign(new Error(message), { name });

export const asError = (thrown: unknown) => (thrown instanceof Error ? thrown : new Error(String(thrown)));
