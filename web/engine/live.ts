import { useEffect, useRef, useState } from 'preact/hooks';
import { type Engine, quick } from './engine.ts';
import { asError } from './errors.ts';
import type { Binding, Builds, RequestOf, ResultOf } from './messages.ts';

export interface Live<Name extends Binding> {
  /** The result comes with its own request, so that words and figures never disagree. */
  found?: { asked: RequestOf<Name> } & ResultOf<Name>;
  failure?: Error;
  again: () => void;
}

/** Calls the core whenever the request changes. While one call runs, only the newest request waits. */
export function useLiveOn<Build extends keyof Builds, Name extends Binding & keyof Builds[Build]>(
  engine: Engine<Build>,
  binding: Name,
  request: RequestOf<Name>,
): Live<Name> {
  const [state, setState] = useState<Omit<Live<Name>, 'again'>>({});
  const [round, setRound] = useState(0);
  const queue = useRef(Promise.resolve());

  useEffect(() => {
    let superseded = false;
    queue.current = queue.current.then(async () => {
      if (superseded) return;
      try {
        setState({
          found: { asked: request, ...((await engine.call(binding, request)) as object) } as never,
        });
      } catch (thrown) {
        setState({ failure: asError(thrown) });
      }
    });
    return () => {
      superseded = true;
    };
  }, [JSON.stringify(request), round]);

  return { ...state, again: () => setRound(round + 1) };
}

export const useLive = <Name extends keyof Builds['lessons']>(binding: Name, request: RequestOf<Name>) =>
  useLiveOn(quick, binding, request);
