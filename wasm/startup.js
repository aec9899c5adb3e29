/* global Module, readLocalFile, readyPromiseReject, wasmBinaryFile */
// The module is built for browsers, whose fetch reads the binary. Node's cannot read a file.
if (globalThis.process?.versions?.node) {
  Module['instantiateWasm'] ??= (imports, done) => {
    readLocalFile(wasmBinaryFile)
      .then((bytes) => WebAssembly.instantiate(bytes, imports))
      .then(({ instance }) => done(instance), readyPromiseReject);
    return {};
  };
}

// A JavaScript exception leaves WebAssembly's frames without giving back their stack.
Module['expose'] = (name, bound) => {
  Module[name] = (request) => {
    const top = Module['stackSave']();
    try {
      return Module[bound](request);
    } finally {
      Module['stackRestore'](top);
    }
  };
};
