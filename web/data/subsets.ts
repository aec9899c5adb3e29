/** Consecutive rows of one of MNIST's four IDX files. */
export interface Cut {
  source: string;
  first: number;
  count: number;
}

function subset(privateCount: number, publicCount: number) {
  const cut = (source: string, first: number, count: number): Cut => ({ source, first, count });
  return {
    private: cut('train-images-idx3', 0, privateCount),
    privateLabels: cut('train-labels-idx1', 0, privateCount),
    public: cut('t10k-images-idx3', 0, publicCount),
    test: cut('t10k-images-idx3', 9000, 1000),
    testLabels: cut('t10k-labels-idx1', 9000, 1000),
  };
}

/** `full` is the split that `pate run --dataset mnist` makes. */
export const subsets = { reduced: subset(10_000, 3000), full: subset(60_000, 9000) };

export type SubsetName = keyof typeof subsets;

// Gzip, but not named .gz, which some hosts would unpack on the way.
export const pathOf = ({ source, first, count }: Cut) => `mnist/${source}-${first}-${count}.bin`;
